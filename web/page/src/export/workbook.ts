import type { SheetCell } from "oddsmith/internal/page";
import writeExcelFile from "write-excel-file/universal";

const COLUMN_WIDTH = 14;

/** From the engine's format `cells`. */
export function workbookOf(cells: string): Promise<Blob> {
  const rows = (JSON.parse(cells) as SheetCell[][]).map((row) =>
    row.map(({ value, format, heading }) =>
      typeof value === "number"
        ? { type: Number, value, format }
        : { type: String, value, format: "@", fontWeight: heading ? ("bold" as const) : undefined },
    ),
  );
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: width }, () => ({ width: COLUMN_WIDTH }));
  return writeExcelFile(rows, { sheet: "Odds", columns }).toBlob();
}
