import type { Layout, Section } from "oddsmith";

import { inBatches, make } from "../dom";
import { figureOf, notesOf } from "../results/sections";
import { type Job, optionsOf, type Shown } from "./panel";

interface Die {
  face: string;
  replaced?: string[];
  parts?: string[];
  exploded?: boolean;
  dropped?: boolean;
  score?: number;
}

interface Rolled {
  rolls: { p?: number; throws: { name: string; dice: Die[] }[] }[];
  notes: string[];
}

function dieOf(die: Die): HTMLElement {
  const remarks = [
    die.replaced && `was ${die.replaced.join(", ")}`,
    die.parts?.join(" + "),
    die.exploded && "exploded",
    die.dropped && "dropped",
    die.score && (die.score > 0 ? "counts" : "counts against"),
  ].filter(Boolean);
  const className = die.dropped ? "dropped" : die.exploded || die.parts ? "exploded" : die.score ? "scored" : "";
  return make("li", { className }, make("b", {}, die.face), make("small", {}, remarks.join(", ")));
}

function throwOf(name: string, dice: Die[], whole: string): HTMLElement {
  const list = make("ul", { className: "dice", ariaLabel: name });
  return make(
    "div",
    { className: "throw" },
    name !== whole && make("code", {}, name),
    list,
    inBatches(dice, 200, (die) => list.append(dieOf(die))),
  );
}

function sectionOf({ rolls: [rolled], notes }: Rolled, { headings: [heading = ""], readings }: Section): HTMLElement {
  const { name, value } = rolled ? figureOf(heading) : { name: heading, value: [] };
  const throws = make("div", { className: "throws" });
  return make(
    "section",
    {},
    make("div", { className: "answer" }, make("h2", {}, name), make("p", {}, ...value)),
    throws,
    inBatches(rolled?.throws ?? [], 50, (each) => throws.append(throwOf(each.name, each.dice, name))),
    rolled?.p !== undefined && make("p", { className: "hint" }, readings.at(-1)),
    ...notesOf(notes),
  );
}

export async function roll({ ask, program, state }: Job): Promise<Shown> {
  // One seed, twice: the JSON has the dice, and the layout has the luck in guaranteed digits.
  const options = { ...optionsOf(state), seed: crypto.getRandomValues(new Uint32Array(1))[0] };
  const { results } = JSON.parse((await ask("roll", program, { ...options, format: "json" })).text) as {
    results: Rolled[];
  };
  const { sections } = JSON.parse((await ask("roll", program, { ...options, format: "layout" })).text) as Layout;
  const all = make("div");
  const more = inBatches(sections, 20, (section, i) =>
    all.append(sectionOf(results[i] ?? { rolls: [], notes: [] }, section)),
  );
  return { content: [all, more] };
}
