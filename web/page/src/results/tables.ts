import type { HeatMap, Sheet } from "oddsmith/internal/page";

import { button, copyButton, inBatches, make, onceShown, scroller } from "../dom";
import { printed, sheetOfMap } from "../export/passages";
import { loadedEngine } from "../runner";

const CELLS_AT_ONCE = 2000;
const MOST_COLUMNS = 250;
const ROWS_IN_VIEW = 18;
/** A longer figure, such as a fraction, is broken over lines. */
const LONGEST_UNBROKEN = 18;
const LONGEST_KEY = 12;

interface Drawing {
  className: string;
  head: (column: number) => HTMLElement;
  cell: (row: number, column: number) => HTMLElement;
  /** After those of the sheet. */
  extraColumns?: number;
  /** The row to open at. */
  first?: number;
}

/** Says which rows are in view while some are not, and offers to show the whole box. */
function watchRows(box: HTMLElement, body: HTMLTableSectionElement, count: number): HTMLElement[] {
  const place = make("span", { className: "hint", hidden: true });
  const unfold = button("Unfold", () => {
    unfold.textContent = box.classList.toggle("unfolded") ? "Fold" : "Unfold";
  });
  unfold.hidden = true;
  const update = (): void => {
    const hasMoreRows = box.scrollHeight > box.clientHeight + 1;
    const hasMoreColumns = box.scrollWidth > box.clientWidth + 1;
    place.hidden = !hasMoreRows && !hasMoreColumns;
    unfold.hidden = !hasMoreRows && !box.classList.contains("unfolded");
    place.textContent = "Scroll sideways for more columns";
    if (!hasMoreRows) return;
    const rows = [...body.rows];
    const top = box.scrollTop + (rows[0]?.offsetTop ?? 0);
    const first = rows.findIndex((row) => row.offsetTop + row.offsetHeight / 2 > top);
    const last = rows.findLastIndex((row) => row.offsetTop + row.offsetHeight / 2 < box.scrollTop + box.clientHeight);
    place.textContent = `Rows ${first + 1} to ${Math.max(first, last) + 1} of ${count.toLocaleString("en")}; scroll for the rest${hasMoreColumns ? ", and sideways for more columns" : ""}`;
  };
  box.onscroll = update;
  const watcher = new ResizeObserver(() => (box.isConnected ? requestAnimationFrame(update) : watcher.disconnect()));
  onceShown(box, () => watcher.observe(box));
  return [place, unfold];
}

function tableOf(sheet: Sheet, { className, head, cell, extraColumns = 0, first = 0 }: Drawing): HTMLElement {
  const { caption, header, rows } = sheet;
  const columns = [...Array(Math.min(header.length, MOST_COLUMNS) + extraColumns).keys()];
  const body = make("tbody");
  const table = make("table", { className }, make("thead", {}, make("tr", {}, ...columns.map(head))), body);
  if (caption) table.ariaLabel = caption;
  const batch = first + ROWS_IN_VIEW + Math.ceil(CELLS_AT_ONCE / columns.length);
  const more = inBatches(rows, batch, (_, r) => body.append(make("tr", {}, ...columns.map((c) => cell(r, c)))));
  const box = scroller(caption || "Table", table);
  const copy = copyButton("Copy table", () => printed([sheet], "paste"));
  copy.title = "To paste into a spreadsheet";
  const cut = `These are the first ${MOST_COLUMNS} of ${header.length} columns. Export or Copy table gives them all.`;
  const element = make(
    "div",
    { className: "sheet" },
    caption && make("p", { className: `caption ${className}` }, caption),
    box,
    make("div", { className: "under" }, ...watchRows(box, body, rows.length), more, copy),
    header.length > MOST_COLUMNS && make("p", { className: "note" }, cut),
  );
  // A long table opens at its likely rows, rather than far out in a tail.
  if (first > ROWS_IN_VIEW / 2)
    onceShown(element, () => box.scrollTo({ top: (body.rows[first - 1]?.offsetTop ?? 0) - body.offsetTop }));
  return element;
}

function headOf(text: string | undefined, content: Node | string | undefined = text): HTMLElement {
  return text ? make("th", { scope: "col" }, content) : make("td");
}

/** `pickOut` is called with a roll whose name is pressed. */
export function sheetOf(sheet: Sheet, pickOut?: (series: number) => void): HTMLElement {
  const { header, rows, keys, bars, columnOwners, rowOwners } = sheet;
  const longest = bars.reduce((most, bar) => Math.max(most, bar), 0);
  // The legend's menu does the same by keyboard, without a stop at every name.
  const nameOf = (text = "", series?: number): Node | string =>
    pickOut && series !== undefined
      ? Object.assign(
          button(text, () => pickOut(series), "pick"),
          { tabIndex: -1, title: "Pick this one out" },
        )
      : text;
  const cell = (r: number, c: number): HTMLElement => {
    const text = rows[r]?.[c];
    if (c < keys)
      return make(
        "th",
        { scope: "row", className: (text?.length ?? 0) > LONGEST_KEY ? "" : "short" },
        nameOf(text, rowOwners[r]?.[c]),
      );
    if (text && text.length > LONGEST_UNBROKEN)
      return make("td", { className: "long" }, ...text.split(/(?<=\/)/).flatMap((part) => [part, make("wbr")]));
    if (c < header.length) return make("td", {}, text);
    const bar = make("span");
    bar.style.width = `${(100 * (bars[r] ?? 0)) / longest}%`;
    return make("td", { className: "bar" }, bar);
  };
  const isWide = rows.some((row) => row.some((text, c) => c >= keys && text.length > LONGEST_UNBROKEN));
  const likely =
    columnOwners.length > 0 ? columnOwners.map((owner) => owner.likely) : [bars.findIndex((bar) => bar > longest / 20)];
  return tableOf(sheet, {
    className: "figures",
    head: (c) => headOf(header[c], nameOf(header[c], columnOwners[c - keys]?.series)),
    cell,
    extraColumns: longest > 0 && !isWide ? 1 : 0,
    first: Math.max(0, Math.min(...likely)),
  });
}

/** A table with shaded cells, so that it can be read aloud and copied. */
export function heatMapOf(map: HeatMap, logarithmic: boolean): HTMLElement {
  const [sheet, shades] = [sheetOfMap(map), loadedEngine().shades(map, { chart: { logarithmic } })];
  const cell = (r: number, c: number): HTMLElement => {
    if (c === 0) return make("th", { scope: "row" }, sheet.rows[r]?.[c]);
    const element = make("td", {}, sheet.rows[r]?.[c]);
    [element.style.background, element.style.color] = shades[r * map.columns.length + c - 1] ?? ["", ""];
    return element;
  };
  return tableOf(sheet, { className: "heat", head: (c) => headOf(sheet.header[c]), cell });
}
