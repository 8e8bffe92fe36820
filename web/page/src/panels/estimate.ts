import type { Layout } from "oddsmith/internal/page";

import { sectionsOf } from "../results/sections";
import type { Job, Shown } from "./panel";

/** In place of odds that are too large to work out, and only when asked for. */
export async function estimate({ ask, program, options, store }: Job): Promise<Shown> {
  const report = await ask("estimate", program, { ...options, format: "layout" });
  const { sections } = JSON.parse(report.text) as Layout;
  return {
    content: sectionsOf(sections, store),
    exported: { sections: [...sections] },
    readings: sections.flatMap((section) => section.readings),
    hasMeasures: false,
  };
}
