// Names each curve, and lets any be hidden or picked out.
import type { Plot } from "oddsmith/internal/page";

import { button, inBatches, make } from "../dom";
import type { Store } from "../state/state";
import { inView, type Series } from "./picking";
import { emphasise, samplesOf } from "./plot";

const NAMES_AT_ONCE = 100;

export class Legend {
  readonly element: HTMLElement;
  readonly #menu: HTMLSelectElement;
  readonly #showAll: HTMLElement;
  readonly #entries: { series: Series; tick: HTMLInputElement; swatch: HTMLElement }[] = [];
  #plots: Plot[] = [];

  constructor(
    private readonly all: Series[],
    private readonly store: Store,
  ) {
    const options = all.map(({ name }) => new Option(name, name));
    this.#menu = make("select", {}, new Option("None", ""), ...options);
    this.#menu.oninput = () => store.set({ only: this.#menu.value });
    this.#showAll = button("Show all", () => {
      store.set({ only: "", hidden: "" });
      this.#menu.focus();
    });
    const list = make("div", { className: "names", role: "group", ariaLabel: "Curves to show" });
    const more = inBatches(all, NAMES_AT_ONCE, (series) => list.append(this.#entryOf(series)));
    more.addEventListener("click", () => this.update(this.#plots));
    const tools = make("div", { className: "tools" }, make("label", {}, "Pick out ", this.#menu), this.#showAll);
    this.element = make("div", { className: "legend" }, list, more, tools);
  }

  /** A second time, it brings the others back. */
  pickOut(index: number): void {
    const name = this.all.find((series) => series.index === index)?.name ?? "";
    this.store.set({ only: name === this.store.state.only ? "" : name });
    this.#menu.focus();
  }

  /** `plots` have the curves that are in view. */
  update(plots: Plot[]): void {
    const { state } = this.store;
    const shown = new Set(inView(this.all, state));
    this.#plots = plots;
    const whole = new Set(this.all.map(({ plot }) => plot));
    const samples = new Map([...whole, ...plots].flatMap((plot) => [...samplesOf(plot)]));
    this.#menu.value = this.all.some(({ name }) => name === state.only) ? state.only : "";
    this.#showAll.hidden = shown.size === this.all.length;
    for (const { series, tick, swatch } of this.#entries) {
      tick.checked = shown.has(series);
      swatch.replaceChildren(samples.get(series.index) ?? "");
    }
  }

  #entryOf(series: Series): HTMLElement {
    const [tick, swatch] = [make("input", { type: "checkbox" }), make("span")];
    this.#entries.push({ series, tick, swatch });
    tick.oninput = () => {
      const shown = new Set(inView(this.all, this.store.state));
      const hidden = this.all.filter((each) => (each === series ? !tick.checked : !shown.has(each)));
      const names = new Set(this.all.map(({ name }) => name));
      const elsewhere = this.store.state.hidden.split("\n").filter((name) => name && !names.has(name));
      const here = hidden.length < this.all.length ? hidden.map(({ name }) => name) : [];
      this.store.set({ only: "", hidden: [...elsewhere, ...here].join("\n") });
    };
    const entry = make("label", {}, tick, swatch, make("span", {}, series.name));
    entry.onpointerenter = ({ pointerType }) => {
      if (pointerType === "mouse") emphasise(entry.closest("section"), series.index);
    };
    entry.onpointerleave = () => emphasise(entry.closest("section"));
    return entry;
  }
}
