// The figures at the point of a chart that is under the pointer. It is HTML, so that no name can push one out of it.
import type { Drawing, Plot } from "oddsmith/internal/page";

import { make } from "../dom";

const GAP = 12;
/** With more curves than this, only the nearest is given. */
const MOST_IN_TIP = 8;

interface Drawn {
  plot: Plot;
  drawing: Drawing;
  samples: Map<number, Element>;
}

function nearest(places: (number | null | undefined)[], to: number): number {
  const distances = places.map((place) => Math.abs((place ?? Infinity) - to));
  return distances.reduce((best, distance, i) => (distance < (distances[best] ?? Infinity) ? i : best), 0);
}

export function showTip(tip: HTMLElement, { plot, drawing, samples }: Drawn, x: number, y: number): void {
  const slot = nearest(drawing.xs, x);
  const heights = drawing.ys.map((ys) => ys[slot]);
  const closest = nearest(heights, y);
  const rows = plot.curves
    .filter((_, i) => plot.curves.length <= MOST_IN_TIP || i === closest)
    .map(({ series, texts, name }) =>
      make("div", {}, samples.get(series), make("b", {}, texts[slot]), make("span", {}, name)),
    );
  tip.replaceChildren(make("p", {}, plot.slots[slot]?.text), ...rows);
  tip.hidden = false;
  const { clientWidth: width = 0, clientHeight: height = 0 } = tip.parentElement ?? {};
  const at = drawing.xs[slot] ?? x;
  tip.style.left = "0";
  const left = at > width / 2 ? at - tip.offsetWidth - GAP : at + GAP;
  tip.style.left = `${Math.max(0, Math.min(left, width - tip.offsetWidth))}px`;
  tip.style.top = `${Math.max(0, Math.min((heights[closest] ?? y) - tip.offsetHeight / 2, height - tip.offsetHeight))}px`;
}
