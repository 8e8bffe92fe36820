// What is exported is what is on screen.
import { expect, exported, loop, press, results, test, visit } from "./fixtures";

const text = async (page, format: string) => String(await exported(page, format));

test("users' text stays text in every format", async ({ page }) => {
  await visit(page, { program: 'd{"=1+1", "<b>"}' });
  expect(await text(page, "CSV")).toBe('\uFEFFroll,exactly\n"=""=1+1""",50.0000%\n<b>,50.0000%\n');
  expect(await text(page, "Full data")).toBe('\uFEFFoutcome,exactly\n"=""=1+1""",0.5\n<b>,0.5\n');
  expect(await text(page, "Markdown")).toContain("| \\<b> | 50.0000% |");
  expect(await text(page, "SVG")).toMatch(/^<svg[^]*&#60;b&#62;/);
  const png = await exported(page, "PNG");
  expect(String(png.subarray(1, 4))).toBe("PNG");
  expect(png.readUInt32BE(16)).toBeGreaterThan(1000);
});

test("a comparison keeps its measure, digits and colours, and its hidden curves stay out", async ({ page }) => {
  await visit(page, { program: loop(3), measure: "at-most" });
  await page.getByRole("checkbox", { name: "2d6" }).uncheck();
  const [csv, markdown, svg] = [await text(page, "CSV"), await text(page, "Markdown"), await text(page, "SVG")];
  expect(csv).toMatch(/at most\nroll,1d6,3d6\n1,16.6667%,0%\n2,33.3333%,0%\n3,50.0000%,0.4630%\n/);
  expect(markdown).toMatch(/at most\n\n\| roll \| 1d6 \| 3d6 \|[^]*\| 3 \| 50.0000% \| 0.4630% \|/);
  expect(svg).toContain("chance of at most this");
  for (const file of [csv, markdown, svg]) expect(file).not.toContain("2d6");
  expect(["#0072B2", "#E69F00", "#009E73"].map((colour) => svg.includes(colour))).toEqual([true, false, true]);
  await expect(page.locator('.plot [data-series="2"] path').first()).toHaveCSS("stroke", "rgb(0, 158, 115)");
  expect(await text(page, "Full data")).toContain("3d6 at most");
});

test("questions are exported as the figures that they are", async ({ page }) => {
  await visit(page, { program: "P(d6 > 4), P(d6 > 1), mean(2d6)" });
  const svg = await text(page, "SVG");
  expect(svg).toMatch(/= 33.3333% \(1\/3\)<[^]*= 83.3333% \(5\/6\)<[^]*= 7</);
  expect(svg).not.toContain("<path");
  expect(await text(page, "CSV")).toContain("P(d6 > 4),33.3333%\nP(d6 > 1),83.3333%\nmean(2d6),7\n");
});

test("a heat map, a slider's value and a game's words go too", async ({ page }) => {
  await visit(page, { program: "P(n d6 + b >= s)", vary: "n=1..2 s=6,7", "set.b": "0" });
  expect(await text(page, "SVG")).toMatch(/With b = 0[^]*>16.67%<[^]*>58.33%</);
  expect(await text(page, "Full data")).toMatch(/^\uFEFFWith b = 0\n\nn,s=6/);
  await visit(page, { mode: "pick", roll: "ironsworn", "given.bonus": "+2" });
  expect(await text(page, "CSV")).toMatch(
    /Ironsworn. Action roll: Stat and adds \+2[^]*Chance of a hit,66.8333%[^]*strong hit,23.1667%/,
  );
});

test("every panel has an export", async ({ page }) => {
  await visit(page, { program: "d6!", panel: "formula" });
  expect(await text(page, "LaTeX")).toContain(String.raw`\frac{266}{25}`);
  expect(await text(page, "Markdown")).toContain("266/25");
  await visit(page, { program: "d4", panel: "check", table: "1 25%\n2 26%" });
  expect(await text(page, "CSV")).toMatch(/1 is wrong[^]*26%/);
  await visit(page, { program: "d1000000", panel: "roll" });
  await press(page, "Roll again");
  await expect(page.locator(".rolls > li")).toHaveCount(2);
  const [latest, first] = await page.locator(".answer strong").allTextContents();
  expect(await text(page, "CSV")).toMatch(new RegExp(`\nd1000000,${latest},.*\nd1000000,${first},`));
});

test("there is nothing to export from a mistake", async ({ page }) => {
  await visit(page, { program: "d6" });
  await visit(page, { program: "d6 +" });
  await expect(page.getByRole("button", { name: "Export" })).toBeDisabled();
});

test("a table is copied for a spreadsheet, where a fraction must not become a date", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await visit(page, { program: 'd{"=1+1", "a, b"}', fractions: "1" });
  await results(page).getByRole("button", { name: "Copy table" }).click();
  await expect(results(page)).toContainText("Copied");
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe(
    'roll\texactly\n="=1+1"\t="1/2"\na, b\t="1/2"\n',
  );
});
