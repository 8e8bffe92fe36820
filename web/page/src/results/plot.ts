// The engine draws each plot, by the same rules as the command's. This only fits it to its place on the page.
import type { Drawing, Plot } from "oddsmith/internal/page";

import { make, onceShown, svgFrom } from "../dom";
import { loadedEngine } from "../runner";
import { showTip } from "./tip";

const MOST_POINTS = 20_000;

/** For a legend, by each curve's series. */
export function samplesOf(plot: Plot): Map<number, Element> {
  const samples = loadedEngine().samples(plot).map(svgFrom);
  for (const sample of samples) sample.ariaHidden = "true";
  return new Map(samples.map((sample, i) => [plot.curves[i]?.series ?? i, sample]));
}

export function plotOf(plot: Plot, logarithmic: boolean): HTMLElement {
  if (plot.slots.length * plot.curves.length > MOST_POINTS)
    return make("p", { className: "note" }, "There are too many points to chart here. Pick one out, or export SVG.");
  const names = plot.title || plot.curves.map((curve) => curve.name).join(", ");
  const description = `Chart of ${names}: ${plot.up}, by ${plot.across}${logarithmic ? ", on a log scale" : ""}. The table below has the figures.`;
  const [paper, tip] = [make("div"), make("div", { className: "tip", hidden: true, ariaHidden: "true" })];
  const frame = make("div", { className: "plot" }, paper, tip);
  let drawing: Drawing | undefined;
  let samples: Map<number, Element> | undefined;
  let width = 0;
  const paint = (): void => {
    if (width === (width = frame.clientWidth)) return;
    drawing = loadedEngine().draw({ ...plot, description }, [width, frame.clientHeight], { chart: { logarithmic } });
    paper.replaceChildren(svgFrom(drawing.svg));
  };
  const watcher = new ResizeObserver(() => (frame.isConnected ? paint() : watcher.disconnect()));
  onceShown(frame, () => {
    paint();
    watcher.observe(frame);
  });
  frame.onpointermove = frame.onpointerdown = ({ clientX, clientY }) => {
    const { x, y } = frame.getBoundingClientRect();
    if (drawing) showTip(tip, { plot, drawing, samples: (samples ??= samplesOf(plot)) }, clientX - x, clientY - y);
  };
  frame.onpointerleave = ({ pointerType }) => (tip.hidden = pointerType === "mouse");
  return frame;
}

/** Makes every other curve faint. With none, all are drawn alike. */
export function emphasise(within: Element | null, series?: number): void {
  for (const plot of within?.querySelectorAll(".plot") ?? []) {
    const parts = [...plot.querySelectorAll<SVGElement>("[data-series]")];
    const isOwn = (part: SVGElement): boolean => part.dataset.series === String(series);
    const hasOwn = parts.some(isOwn);
    for (const part of parts) part.classList.toggle("faint", hasOwn && !isOwn(part));
  }
}
