// Formulas in a parameter, fits, and exports for print.
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { strFromU8, unzipSync } from "fflate";

import { expect, exported, PHONE, press, results, settled, sharedLink, tab, test, visit } from "./fixtures";

const COMMAND = join(import.meta.dirname, "../../build/oddsmith");

test("a name with a slider can be left open in a formula, and a link keeps it so", async ({ page }) => {
  await visit(page, { program: "mean(cofd(n))", panel: "formula" });
  await press(page, "Find it for any n");
  await expect(results(page)).toContainText("Proved for every n from 1 up.");
  await expect(page.locator("#sliders input")).toHaveCount(0);
  await page.goto(await sharedLink(page));
  await expect(page.locator("[name=parameters]")).toHaveValue("n");
  await visit(page, { program: "mean(cofd(n, again: r))", panel: "formula", parameters: "n, r = 8 .. 11" });
  await expect(results(page).locator("mfrac")).toHaveText("3nr−1");
  expect(String(await exported(page, "LaTeX"))).toContain(String.raw`\frac{3 n}{r - 1}`);
});

test("sums, cases and letters are typeset, and no formula is said to be none", async ({ page }) => {
  await visit(page, { program: "P(shadowrun3(n, t) >= s)", panel: "formula", parameters: "n t=2.. s" });
  await expect(results(page).locator(".equation")).toHaveCount(3);
  await expect(results(page).locator(".temml-error, merror")).toHaveCount(0);
  await visit(page, { program: "P(d6!>=5 >= t)", panel: "formula", parameters: "t" });
  await expect(results(page)).toContainText("No formula was found");
});

test("dice are fitted to wishes, to the roll, and among the roll's own values", async ({ page }) => {
  await visit(page, { program: "3d6", panel: "fit", dice: "d4, d8", most: "3" });
  await expect(results(page).getByRole("row", { name: "2d4 + d8 + 1 3.0093%" })).toBeVisible();
  await expect(results(page).getByRole("img")).toHaveAccessibleName(/^Chart of target, /);
  await page.locator("[name=target]").fill("fail 25%, success 75%");
  await expect(results(page).getByRole("row", { name: "d4 1 or less 2+ 0%" })).toBeVisible();
  await page.locator("[name=target]").fill("2 25%\n3 2S%\n4 50%");
  await expect(results(page)).toContainText(/line 2, 2S% is not a figure/);
  await visit(page, { program: "n d6", vary: "n=1..4", panel: "fit", target: "3d6", mine: "1" });
  await expect(results(page).getByRole("row", { name: "n d6 (n=3) 0%" })).toBeVisible();
});

test("the page's picture is the command's, in the user's words", async ({ page }) => {
  await visit(page, { program: "d6! - d6!\n2d6 - 7" });
  await press(page, "Export");
  await page.getByText("Title, labels and size").click();
  const words = {
    Title: "Swerve <1>",
    "Label across": "Result",
    "Size of a picture": "120x80mm",
    "Name for 2d6 - 7": "Closed",
  };
  for (const [name, text] of Object.entries(words)) await page.getByRole("textbox", { name, exact: true }).fill(text);
  await page.getByRole("checkbox", { name: "Black and white" }).check();
  await press(page, "Close");
  const options = ["--title=Swerve <1>", "--x-label=Result", "--size=120x80mm", "--name=d6! - d6!", "--name=Closed"];
  const commands = execFileSync(COMMAND, ["d6! - d6!", "2d6 - 7", ...options, "--black-and-white", "--format=svg"]);
  expect(String(await exported(page, "SVG"))).toBe(String(commands));
  expect(Math.abs((await exported(page, "PNG")).readUInt32BE(16) - 1417)).toBeLessThan(3);
  expect(String(await exported(page, "HTML"))).toMatch(/<h2>Swerve &#60;1&#62;<[^]*>Result<[^]*>Closed</);
});

test("tables go to LaTeX and to a workbook, cut off if that is asked for", async ({ page }) => {
  await visit(page, { program: 'if d3r1 == 2 then d3 else "7"', digits: "2", truncate: "1" });
  const latex = String(await exported(page, "LaTeX"));
  expect(latex).toMatch(/\\toprule[^]*1 & 16.66\\%/);
  expect(latex).not.toContain("Foundry");
  const files = unzipSync(await exported(page, "XLSX"));
  expect(strFromU8(files["xl/worksheets/sheet1.xml"])).toMatch(/<v>1<\/v><\/c><c [^>]*><v>0.1666<\/v>/);
  expect(strFromU8(files["xl/sharedStrings.xml"])).toContain(">7<");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("every tab is in view, and a chart follows the width", async ({ page }) => {
    await visit(page, { program: "3d6", dice: "d4", most: "2" });
    await tab(page, "Fit");
    await settled(page);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    const width = async () => Number(await page.locator(".plot > div > svg").getAttribute("width"));
    expect(await width()).toBeLessThan(PHONE.viewport.width);
    await page.setViewportSize({ width: 640, height: 360 });
    await expect.poll(width).toBeGreaterThan(500);
  });
});

test("Vary takes rolls and names that go together, and a failed assertion is shown", async ({ page }) => {
  await visit(page, { program: "mean(w + bonus)\nassert mean(d6) == 4", vary: "w=d8,2d6 with bonus=1,20" });
  await expect(results(page)).toContainText("27");
  await expect(results(page)).toContainText("mean(d6) = 3.5");
});
