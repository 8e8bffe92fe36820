// Writing a program, and being told of its mistakes.
import { editor, expect, PHONE, press, results, RUNAWAY, settled, tab, test, type, visit } from "./fixtures";

const LONG = Array.from({ length: 43 }, (_, i) => `def r${i} = d6 + ${i}`);
const withLine = (number: number, text: string) => [...LONG.with(number - 1, text), "r0"].join("\n");

test("a mistake names and quotes its line, and the editor goes there", async ({ page }) => {
  await visit(page);
  await editor(page).fill(withLine(8, "def r7 = d6 + 7)"));
  const error = page.locator("#error");
  await expect(error).toContainText("Line 8def r7 = d6 + 7)This ) closes nothing");
  await expect(error.locator("mark")).toHaveText(")");
  await expect(page.locator(".cm-lintRange-error")).toBeInViewport();
  await expect(page.locator(".cm-lineNumbers").getByText("8", { exact: true })).toBeInViewport();

  // While the user types further down, the editor stays there.
  await page.keyboard.press("ControlOrMeta+End");
  await page.keyboard.type(" + 1");
  await settled(page);
  await expect(page.locator(".cm-line").last()).toBeInViewport();
  await press(page, "Line 8");
  await page.keyboard.press("Delete");
  await expect(error).toBeEmpty();
});

test("an unclosed bracket points at its opening, in every panel", async ({ page }) => {
  await visit(page, { program: withLine(30, "def r29 = max(d6, (d8 + 1)") });
  await expect(page.locator("#error")).toContainText("Line 30def r29 = max(d6, (d8 + 1)This ( is never closed");
  await expect(page.locator(".cm-lintRange-error")).toBeInViewport();
  await tab(page, "Formula");
  await expect(results(page)).toContainText("Line 30");
});

test("a mended mistake goes while the new program runs", async ({ page }) => {
  await visit(page, { program: `${RUNAWAY} +` });
  await expect(page.locator("#error")).not.toBeEmpty();
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.type("1");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await expect(page.locator("#error .fault, .cm-lintRange-error, .cm-lintPoint")).toHaveCount(0);
});

test("the theme neither starts stopped work nor loses a chart", async ({ page }) => {
  await visit(page);
  const picture = () =>
    page
      .locator(".plot [data-series] path")
      .first()
      .evaluate((curve) => getComputedStyle(curve).stroke);
  const light = await picture();
  await press(page, "Dark colours");
  expect(await picture()).not.toBe(light);
  await editor(page).fill(RUNAWAY);
  await press(page, "Stop");
  await press(page, "Dark colours");
  expect(await results(page).getAttribute("aria-busy")).toBe("false");
  await expect(results(page)).toContainText("Stopped");
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("Working and Stop are in view", async ({ page }) => {
    await visit(page);
    await editor(page).fill([...LONG, RUNAWAY].join("\n"));
    await expect(page.getByRole("button", { name: "Stop" })).toBeInViewport({ ratio: 1 });
    await expect(page.getByRole("progressbar")).toBeInViewport();
  });
});

test("advice fits the mistake", async ({ page }) => {
  for (const [program, advice] of [
    ["def w 3d10\nw", "Write def w = ..."],
    ["if d6 > 3 2 else 1", "if ... then ... else ..."],
    ["3d6\n 2d8", "Remove the indent"],
    ["mx(d6, d8)", "Did you mean max?"],
  ]) {
    await visit(page, { program });
    await expect(page.locator("#error .fix")).toContainText(advice);
  }
});

test("typing a block's own closing bracket gives one", async ({ page }) => {
  await visit(page);
  await type(page, "loop N over {1..2} {\nloop M over {4, 6} {\noutput NdM\n}\n}");
  await expect(results(page).getByRole("checkbox")).toHaveCount(4);
  await expect(editor(page).locator(".cm-line")).toHaveCount(5);
  await type(page, "loop N over {1..2} {\noutput Nd6 }");
  await expect(results(page).getByRole("checkbox")).toHaveCount(2);
});

test("what is left in Vary is named, and blocks nothing", async ({ page }) => {
  await visit(page, { program: "mean(n d6)", vary: "n=1..2 s=4,6" });
  await expect(results(page).getByRole("row", { name: "2 7" })).toBeVisible();
  await expect(page.locator("#unused")).toContainText("does not use s, so that part of Vary is left out");
  for (const program of ["2d6", "output 2d6"]) {
    await editor(page).fill(program);
    await expect(results(page).getByRole("row", { name: /^7 16.6667%/ })).toBeVisible();
    await expect(page.locator("#unused")).toContainText("n or s");
  }
});

test("Check a table uses Vary and the sliders, and names what is left in its own boxes", async ({ page }) => {
  const check = { panel: "check", table: "dice\tchance\n1\t16.7%\n2\t72.2%", rows: "n" };
  await visit(page, { ...check, program: "P(n d6 >= s)", vary: "n=1..9 s=6" });
  await expect(results(page)).toContainText("Checked 2 cells: all are right");
  await visit(page, { ...check, program: "P(n d6 >= s)", "set.s": "6" });
  await expect(results(page)).toContainText("Checked 2 cells: all are right");
  await visit(page, { panel: "check", program: "d2", table: "1 50%\n2 50%", rows: "n", columns: "s" });
  await expect(results(page)).toContainText("Checked 2 cells: all are right");
  await expect(results(page)).toContainText("rows and columns are left out: this roll has no n or s");
  await editor(page).fill("P(n d6 >= 6)");
  await expect(results(page)).toContainText("The boxes above name s for this grid");
});
