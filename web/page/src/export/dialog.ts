import type { Section, TextFormat } from "oddsmith/internal/page";

import { choice, download, make } from "../dom";
import { closeDialog, describe, notify, showDialog } from "../messages";
import { type Exported, plainSection } from "../panels/panel";
import { asker } from "../runner";
import type { State } from "../state/state";
import { printed } from "./passages";
import { pngOf, svgOf } from "./picture";
import { reworded, wordingFields, wordingOptions } from "./wording";

type Whole = NonNullable<Exported["whole"]>;
type Way = [label: string, about: string, run: (closed: AbortSignal) => Promise<void> | void];

function saveText(text: string, ending: string, type: string): void {
  // Without the mark, Excel takes a CSV file for the local code page.
  const blob = new Blob([ending === "csv" ? "\uFEFF" : "", text], { type: `${type};charset=utf-8` });
  download(blob, `oddsmith.${ending}`);
}

async function saveWhole({ program, options }: Whole, setting: Section[], closed: AbortSignal): Promise<void> {
  // A spreadsheet would take a fraction for a date.
  const { text, warnings } = await asker(closed)("report", program, { ...options, exact: false, format: "csv" });
  saveText(setting.length > 0 ? `${await printed(setting, "csv")}\n${text}` : text, "csv", "text/csv");
  if (warnings.length > 0) notify(`About that file: ${warnings.join(" ")}`);
}

function waysFor({ sections: all, setting, latex, whole }: Exported, state: State): Way[] {
  const heading = setting ? [plainSection({ headings: [setting] })] : [];
  const sections = (): Section[] => [...heading, ...all.map((section) => reworded(section, state))];
  const inFormat = (format: TextFormat): Promise<string> => {
    const options = wordingOptions(state);
    // A title takes the place of a lone table's heading.
    const parts =
      options.title && all.length === 1
        ? sections().map((it) => (it.tables.length > 0 ? { ...it, headings: [] } : it))
        : sections();
    return printed(parts, format, options);
  };
  const save = (format: TextFormat, ending: string, type: string) => async (): Promise<void> =>
    saveText(await inFormat(format), ending, type);
  const savePicture = async (ending: "svg" | "png"): Promise<void> => {
    const options = wordingOptions(state);
    const drawing = svgOf(sections(), options);
    download(ending === "png" ? await pngOf(drawing, options.chart?.size) : drawing, `oddsmith.${ending}`);
  };
  const saveWorkbook = async (): Promise<void> => {
    const { workbookOf } = await import("./workbook");
    download(await workbookOf(await inFormat("cells")), "oddsmith.xlsx");
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(await inFormat("paste"));
    notify("Copied. Paste it into a spreadsheet.");
  };
  const ways: Way[] = [];
  if (latex === undefined) {
    ways.push(
      ["CSV", "These tables, for a spreadsheet", save("csv", "csv", "text/csv")],
      ["XLSX", "The same, as an Excel workbook", saveWorkbook],
      ["Copy", "These tables, to paste into a spreadsheet", copy],
      ["LaTeX", "These tables, for booktabs", save("latex", "tex", "application/x-tex")],
    );
  } else {
    // The setting and the title are printed by the engine, so that they stay text.
    const saveFormulas = async (): Promise<void> =>
      saveText(
        (await printed(heading, "latex", wordingOptions(state))).replace(/^%.*\n/, "") + latex,
        "tex",
        "application/x-tex",
      );
    ways.push(["LaTeX", "These formulas, for amsmath", saveFormulas]);
  }
  ways.push(
    ["Markdown", "For a wiki or a post", save("markdown", "md", "text/markdown")],
    ["HTML", "For a web page or a word processor", save("html", "html", "text/html")],
  );
  if (all.some(({ charts, answers }) => charts.length + answers.length > 0)) {
    ways.push(
      ["SVG", "The charts and answers, sharp at any size", () => savePicture("svg")],
      ["PNG", "The same, as a picture", () => savePicture("png")],
    );
  }
  if (whole)
    ways.push([
      "Full data",
      "Every outcome to 15 digits, hidden rolls too",
      (closed) => saveWhole(whole, heading, closed),
    ]);
  return ways;
}

export function showExport(exported: Exported, state: State): void {
  const status = make("div", { role: "status" });
  const start = async (run: Way[2]): Promise<void> => {
    status.replaceChildren(make("p", { className: "hint" }, "Working. Close this to stop."));
    const closed = new AbortController();
    status.closest("dialog")?.addEventListener("close", () => closed.abort(), { once: true });
    try {
      await run(closed.signal);
      closeDialog();
    } catch (error) {
      status.replaceChildren(describe(error));
    }
  };
  const choices = waysFor(exported, state).map(([label, about, run]) => choice(label, about, () => void start(run)));
  showDialog("Export", make("div", { className: "choices" }, ...choices), wordingFields(exported.sections), status);
}
