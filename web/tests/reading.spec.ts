// Reading many results, and large ones.
import type { Page } from "@playwright/test";

import { expect, exported, loop, PHONE, press, results, settled, test, visit } from "./fixtures";

const table = (page: Page, name: string) => results(page).getByRole("table", { name, exact: true });
const curve = (page: Page, name: string) => results(page).getByRole("checkbox", { name, exact: true });

async function pointAt(page: Page, x: number, y = 0.4) {
  const { width, height } = await page.locator(".plot").boundingBox();
  await page.locator(".plot").hover({ position: { x: x * width, y: y * height } });
  return page.locator(".tip");
}

test("any one of many outputs can be picked out, from the menu or a table", async ({ page }) => {
  await visit(page, { program: loop(20) });
  await page.getByRole("combobox", { name: "Pick out" }).selectOption("17d6");
  await expect(results(page).getByRole("img")).toHaveAccessibleName(/^Chart of 17d6:/);
  await expect(table(page, "exactly").getByRole("columnheader")).toHaveText(["roll", "17d6"]);
  await expect(await pointAt(page, 0.5)).toContainText(/\d\.\d+%17d6/);
  await press(page, "Show all");
  await table(page, "exactly").getByRole("button", { name: "2d6", exact: true }).click();
  await expect(table(page, "exactly").getByRole("rowheader")).toHaveCount(11);
  await expect(table(page, "exactly").getByRole("row", { name: "7 16.6667%", exact: true })).toBeVisible();
});

test("outputs of one name are told apart, and a name is never taken for a row", async ({ page }) => {
  await visit(page, { program: 'output d2 named "1" output d4 named "1" output d6 named "roll"' });
  await curve(page, "1").uncheck();
  await expect(table(page, "exactly").getByRole("row").first()).toHaveText("roll1 (2)roll");
  await expect(table(page, "exactly").getByRole("row").nth(1)).toHaveText("125.0000%16.6667%");
});

test("hidden curves stay hidden in another measure and theme, and after a reload", async ({ page }) => {
  await visit(page, { program: loop(3) });
  await curve(page, "2d6").uncheck();
  await page.getByRole("radio", { name: "At most" }).check();
  await press(page, "Dark colours");
  await page.reload();
  await expect(results(page).getByRole("img")).toHaveAccessibleName(/^Chart of 1d6, 3d6: chance of at most/);
  await expect(curve(page, "2d6")).not.toBeChecked();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("30 outputs each have their own swatch, and the roll column stays in view", async ({ page }) => {
    await visit(page, { program: loop(30) });
    const swatches = page.locator(".legend svg");
    expect(new Set(await swatches.evaluateAll((all) => all.map((each) => each.innerHTML))).size).toBe(30);
    await curve(page, "30d6").scrollIntoViewIfNeeded();
    await expect(curve(page, "30d6")).toBeInViewport({ ratio: 0.9 });
    const row = table(page, "exactly").getByRole("row").nth(3);
    await row.getByRole("cell").last().scrollIntoViewIfNeeded();
    await expect(row.getByRole("rowheader")).toBeInViewport({ ratio: 0.9 });
  });

  test("a long name does not cut the figure off a tooltip", async ({ page }) => {
    await visit(page, { program: `d4 as "${"very long ".repeat(20)}", d4 + 0` });
    await expect((await pointAt(page, 0.6)).locator("b").first()).toHaveText("25.0000%");
    await expect(page.locator(".tip b").first()).toBeInViewport({ ratio: 1 });
  });

  test("formulas fit", async ({ page }) => {
    for (const program of ["d6! - d6!", "4d6kh3", "d20!"]) {
      await visit(page, { program, panel: "formula" });
      await expect(page.locator(".equation").first()).toBeVisible();
      const over = await page
        .locator(".equation")
        .evaluateAll((all) => all.map((it) => it.scrollWidth - it.clientWidth));
      expect(Math.max(...over), program).toBeLessThanOrEqual(1);
    }
  });
});

test("a large grid keeps its headings in view, and says that it has more rows", async ({ page }) => {
  await visit(page, { program: "P(n d6 >= s)", vary: "n=1..40 s=1..40" });
  const grid = page.locator("figure");
  await expect(grid).toContainText(/Rows 1 to \d+ of 40/);
  await grid.locator("td").last().scrollIntoViewIfNeeded();
  await expect(grid).toContainText(/to 40 of 40/);
  await expect(grid.getByRole("columnheader", { name: "40" })).toBeInViewport();
  await expect(grid.getByRole("rowheader", { name: "40" })).toBeInViewport();
  await grid.getByRole("button", { name: "Unfold" }).click();
  await expect(grid.getByText(/^Rows/)).toBeHidden();
});

test("a comparison opens on its likely rows", async ({ page }) => {
  await visit(page, { program: "20d6, 21d6" });
  const box = results(page).getByRole("group", { name: "exactly" });
  await box.scrollIntoViewIfNeeded();
  await expect(box.getByRole("rowheader", { name: "60", exact: true })).toBeInViewport();
  await expect(box.getByRole("rowheader", { name: "35", exact: true })).not.toBeInViewport();
});

test("long fractions are broken to fit", async ({ page }) => {
  await visit(page, { program: "d6!*d6!", fractions: "1" });
  expect(await page.locator(".scroller").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  await expect(results(page).getByRole("cell").first()).toHaveText(/^\d+\/\d+$/);
});

test("labels are never shown under the name of another measure", async ({ page }) => {
  await visit(page, { program: 'd{"miss", "hit"}', measure: "at-least" });
  await expect(page.getByRole("radio", { name: "At least" })).toBeHidden();
  await expect(results(page)).toContainText('Labels have no order, so "at least" does not apply');
});

test("a log chart gives the digits of its tail, and says what it leaves out", async ({ page }) => {
  await visit(page, { program: "20d6", log: "1" });
  await expect(await pointAt(page, 0.97)).toContainText(/\d\.\d\de-\d+%/);
  await visit(page, { program: "mean(d6 - n)", vary: "n=1..6", log: "1" });
  await expect(results(page)).toContainText("cannot show 0 or less, so 3 points are left out");
});

test("uneven values are drawn at their true distances, in order", async ({ page }) => {
  await visit(page, { program: "mean(d(n))", vary: "n=100,10,20" });
  await expect((await pointAt(page, 0.45)).locator("p")).toHaveText("20");
  const picture = String(await exported(page, "SVG"));
  const places = await page.evaluate((text) => {
    document.body.innerHTML = text;
    const labels = [...document.querySelectorAll("text[text-anchor=middle]")];
    const at = (label: string) => labels.find((each) => each.textContent === label).getBoundingClientRect();
    return ["10", "20", "100"].map((label) => at(label).x + at(label).width / 2);
  }, picture);
  expect((places[1] - places[0]) / (places[2] - places[0])).toBeCloseTo(1 / 9, 1);
});

test("chances and means do not share a scale", async ({ page }) => {
  await visit(page, { program: "P(n d6 > 7), mean(n d6)", vary: "n=1..4" });
  await settled(page);
  await expect(results(page).getByRole("img")).toHaveCount(2);
});
