// The charts and figures on screen as one picture, which the engine draws as it would for the command.
import type { ReportOptions } from "oddsmith";
import type { Answer, PictureSection, Section } from "oddsmith/internal/page";

import { make } from "../dom";
import { advice } from "../messages";
import { loadedEngine } from "../runner";

/** What every browser's canvas can hold. */
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;
/** Pixels for each of the picture's own, when no size is given, and for 300 to the inch. */
const USUAL_DENSITY = 2;
const PRINT_DENSITY = 300 / 96;

function lineOf({ name, figure, aside }: Answer): { title: string } {
  return { title: `${name} = ${figure}${aside}` };
}

function partOf({ headings, answers, verdict, charts, caveats }: Section): PictureSection {
  const titles = [...headings, verdict].filter(Boolean);
  const notes = caveats.map((note) => advice(note).replaceAll("`", ""));
  const [only] = charts;
  if (only && only.kind !== "answer" && charts.length === 1 && answers.length === 0)
    return { charts: [{ ...only, title: titles.join(": ") }], notes };
  const drawn = charts.map((chart) => (chart.kind === "answer" ? lineOf(chart) : chart));
  return { charts: [...titles.map((title) => ({ title })), ...answers.map(lineOf), ...drawn], notes };
}

export function svgOf(sections: Section[], options: ReportOptions): Blob {
  return new Blob([loadedEngine().picture(sections.map(partOf), options)], { type: "image/svg+xml;charset=utf-8" });
}

/** `size` is as the picture was given it. */
export async function pngOf(drawing: Blob, size = ""): Promise<Blob> {
  const image = make("img", { src: URL.createObjectURL(drawing) });
  await image.decode();
  URL.revokeObjectURL(image.src);
  const { naturalWidth: width, naturalHeight: height } = image;
  const density = !size ? USUAL_DENSITY : /(mm|cm|in|pt)$/i.test(size) ? PRINT_DENSITY : 1;
  const scale = Math.min(density, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = make("canvas", { width: Math.round(width * scale), height: Math.round(height * scale) });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png || (size && scale < density)) throw new Error("this chart is too large for a PNG; export it as SVG");
  return png;
}
