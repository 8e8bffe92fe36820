// What the page says besides results: notices, dialogs, and the engine's advice in the page's own terms.
import { OddsmithError } from "oddsmith";

import { find, make, withCode } from "./dom";

const notice = find("#notice");
const dialog = find("#dialog", HTMLDialogElement);
find("#notice button").onclick = () => (notice.hidden = true);
find("#close-dialog").onclick = closeDialog;
dialog.onmousedown = (event) => {
  if (event.target === dialog) closeDialog();
};

export function notify(text: string): void {
  notice.hidden = false;
  find("#notice p").textContent = text;
}

export function showDialog(title: string, ...content: Node[]): void {
  find("#dialog-title").textContent = title;
  find("#dialog-body").replaceChildren(...content);
  if (!dialog.open) dialog.showModal();
}

export function closeDialog(): void {
  dialog.close();
}

const CONTROLS: [RegExp, string][] = [
  [/raise the limit with `limits\.\w+`/, "use the Oddsmith command, which can raise the limit"],
  [/with the variable `/, "under Vary, as in `"],
  [/`variables`/, "Vary"],
  [/leave out `exact`/, "untick Fractions"],
  [/leave out `unbounded`/, "untick “Explode without limit”"],
  [/--unbounded/, "“Explode without limit”"],
  [/the dialect `/, "the Notation `"],
  [/--dialect/, "Notation"],
  [/--range A\.\.B or --format .*/, "Export CSV to get every outcome."],
  [/; --exact --range .*/, "."],
  [/ ?--seed \d+ rolls the same again\./, ""],
];

/** The engine's advice names options and flags. Here they are controls. */
export function advice(text: string): string {
  return CONTROLS.reduce((changed, [pattern, control]) => changed.replace(pattern, control), text);
}

export function describe(error: unknown): HTMLElement {
  const { cause, fix } =
    error instanceof OddsmithError
      ? error.diagnostic
      : { cause: error instanceof Error ? error.message : String(error), fix: "" };
  const line = (text: string, className: string): HTMLElement =>
    make("p", { className }, ...withCode(advice(text).replace(/^[a-z]/, (first) => first.toUpperCase())));
  return make("div", { className: "fault" }, line(cause, "cause"), fix && line(fix, "fix"));
}
