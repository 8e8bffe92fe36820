import { OddsmithError } from "oddsmith";
import type { Layout } from "oddsmith/internal/page";

import { make } from "../dom";
import { sectionsOf } from "../results/sections";
import type { State } from "../state/state";
import type { Job, Shown } from "./panel";

/** False while dice are being fitted to the target in the box. */
export function needsProgram({ panel, target, mine }: State): boolean {
  return panel !== "fit" || mine || !target.trim();
}

export async function fit({ ask, program, options, state, store }: Job): Promise<Shown> {
  const hasTarget = state.target.trim() !== "";
  if (state.mine && !hasTarget)
    throw new Error("give the odds that you want in the box above, to try your roll against");
  const most = state.most.trim();
  if (most && !/^\d+$/.test(most)) throw new Error("the most dice must be a whole number");
  const search = state.mine
    ? { rolls: [program] }
    : { variables: {}, dice: state.dice.trim() ? [state.dice] : [], most: most ? Number(most) : undefined };
  if (!hasTarget && Object.keys(options.variables ?? {}).length > 0)
    throw new Error("a target is one roll, so clear Vary, or give the odds that you want in the box above");
  const asked = { ...options, ...search, format: "layout" };
  const report = await ask("fit", hasTarget ? state.target : program, asked).catch((error: unknown) => {
    const line = error instanceof OddsmithError && hasTarget && !state.mine && error.diagnostic.start?.line;
    throw line
      ? new OddsmithError({ ...error.diagnostic, cause: `in line ${line}, ${error.diagnostic.cause}` })
      : error;
  });
  const { sections } = JSON.parse(report.text) as Layout;
  const about = sections.flatMap(({ readings, verdict }) => [...readings.map((it) => it.subject + it.rest), verdict]);
  const shown = sections.map((section) => ({ ...section, verdict: "" }));
  return {
    content: [
      make("div", { className: "worded" }, ...sectionsOf(shown, store)),
      make("ul", { className: "read" }, ...about.filter(Boolean).map((text) => make("li", {}, text))),
    ],
    exported: { sections },
  };
}
