import { button, make } from "./dom";
import { closeDialog, describe, notify, showDialog } from "./messages";
import { reportOptionsOf } from "./panels/panel";
import { asker } from "./runner";
import type { State } from "./state/state";

const FORMATS = [
  { label: "CSV", about: "Every figure, for a spreadsheet", format: "csv", file: "csv", type: "text/csv" },
  { label: "Markdown", about: "Tables for a wiki or a post", format: "markdown", file: "md", type: "text/markdown" },
  { label: "SVG", about: "The chart, sharp at any size", format: "svg", file: "svg", type: "image/svg+xml" },
  { label: "PNG", about: "The chart, as a picture", format: "svg", file: "png", type: "image/svg+xml" },
] as const;

/** What every browser's canvas can hold. */
const MOST_PIXELS = 16_000_000;
const LONGEST_SIDE = 16_000;

async function toPng(svg: Blob): Promise<Blob> {
  const image = make("img", { src: URL.createObjectURL(svg) });
  await image.decode();
  URL.revokeObjectURL(image.src);
  const { naturalWidth: width, naturalHeight: height } = image;
  const scale = Math.min(3, Math.sqrt(MOST_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height));
  const canvas = make("canvas", { width: width * scale, height: height * scale });
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  const png = await new Promise<Blob | null>((resolve) => canvas.toBlob(resolve));
  if (!png) throw new Error("this chart is too large for a PNG; export it as SVG");
  return png;
}

function download(blob: Blob, name: string): void {
  const link = make("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function showExport(program: string, state: State): void {
  const status = make("div", { role: "status" });
  const run = async ({ format, file, type }: (typeof FORMATS)[number]): Promise<void> => {
    status.replaceChildren(make("p", { className: "hint" }, "Working. Close this to stop."));
    const closed = new AbortController();
    status.closest("dialog")?.addEventListener("close", () => closed.abort(), { once: true });
    try {
      // A spreadsheet would take a fraction for a date.
      const fractions = state.fractions && format !== "csv";
      const { text, warnings } = await asker(closed.signal)("report", program, {
        ...reportOptionsOf({ ...state, fractions }),
        format,
      });
      // Without the mark, Excel takes a CSV file for the local code page.
      const blob = new Blob([format === "csv" ? "\uFEFF" : "", text], { type: `${type};charset=utf-8` });
      download(file === "png" ? await toPng(blob) : blob, `oddsmith.${file}`);
      if (warnings.length > 0) notify(`About that file: ${warnings.join(" ")}`);
      closeDialog();
    } catch (error) {
      status.replaceChildren(describe(error));
    }
  };
  const choices = FORMATS.map((each) => {
    const choice = button("", () => void run(each), "choice");
    choice.append(make("b", {}, each.label), make("span", {}, each.about));
    return choice;
  });
  showDialog("Export", make("div", { className: "choices" }, ...choices), status);
}
