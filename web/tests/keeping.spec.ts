// Saved programs and drafts: nothing is lost, and nothing piles up.
import type { Page } from "@playwright/test";

import { downloaded, editor, expect, headline, press, results, settled, test, type, visit } from "./fixtures";

const names = (page: Page, list: string) => page.getByRole("list", { name: list }).locator("button.name");
const saved = (page: Page) => names(page, "Saved programs");
const drafts = (page: Page) => names(page, "Drafts");

async function saveAs(page: Page, name: string) {
  await press(page, "Saved");
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await press(page, "Save");
}

async function write(page: Page, program: string, name?: string) {
  await editor(page).fill(program);
  if (name === undefined) return;
  await saveAs(page, name);
  await press(page, "Close");
}

async function secondTab(page: Page) {
  const other = await page.context().newPage();
  await visit(other);
  return other;
}

async function openFile(page: Page, buffer: Buffer) {
  await page.locator("[type=file]").setInputFiles({ name: "mine.dice", mimeType: "text/plain", buffer });
}

test("a saved program is updated and renamed", async ({ page }) => {
  await visit(page);
  await write(page, "2d6 + 1", "Sword");
  await write(page, "2d6 + 2");
  await expect(page.locator("#document")).toContainText("Sword edited");
  await page.reload();
  await press(page, "Saved");
  await press(page, "Save");
  await expect(saved(page)).toHaveText(["Sword"]);
  await press(page, "Rename Sword");
  await page.keyboard.type("Axe\n");
  await press(page, "Close");
  await write(page, "2d6 + 3");
  await page.keyboard.press("ControlOrMeta+s");
  await expect(page.locator("#document")).toContainText("Axe saved");
  await visit(page, { program: "d4" });
  await press(page, "Saved");
  await expect(saved(page)).toHaveText(["Axe"]);
  await expect(drafts(page)).toHaveCount(0);
  await press(page, "Axe");
  await expect(editor(page)).toHaveText("2d6 + 3");
});

test("saving asks before it replaces another program, or another tab's change", async ({ page }) => {
  await visit(page);
  await write(page, "d8", "Sword");
  await write(page, "d10", "Axe");
  await saveAs(page, "Sword");
  await press(page, "Keep both");
  await expect(saved(page)).toHaveText(["Axe", "Sword", "Sword (2)"]);
  await press(page, "Rename Axe");
  await page.keyboard.type("Sword\n");
  await expect(page.getByRole("dialog")).toContainText("Another program is named “Sword”");
  await press(page, "Close");
  await write(await secondTab(page), "d12", "Sword (2)");
  await write(page, "d20");
  await press(page, "Save changes");
  await expect(page.getByRole("dialog")).toContainText("has changed since you opened it");
  await press(page, "Replace it");
  expect(await page.evaluate(() => localStorage.getItem("oddsmith.saved.Sword (2)"))).toBe("program=d20&v=2");
});

test("five edits in each of two tabs make two drafts, and each tab keeps its own", async ({ page }) => {
  await visit(page);
  await write(page, "d50");
  const other = await secondTab(page);
  for (let i = 1; i <= 5; i++) {
    await write(page, `d6 + ${i}`);
    await write(other, `d8 + ${i}`);
  }
  await page.reload();
  await expect(editor(page)).toHaveText("d6 + 5");
  await other.close();
  await visit(page, { program: "d4" });
  await expect(page.locator("#notice")).toContainText("as the draft “d6 + 5”");
  await press(page, "Saved");
  await expect(saved(page)).toHaveCount(0);
  await expect(drafts(page)).toHaveText(["d8 + 5", "d6 + 5"]);
  await press(page, "Delete d8 + 5");
  await press(page, "Restore d8 + 5");
  await press(page, "d8 + 5");
  await expect(editor(page)).toHaveText("d8 + 5");
});

test("an idle tab's work outlives a new tab that goes on from it, and visits add no drafts", async ({ page }) => {
  await visit(page);
  await write(page, "d50");
  for (const program of ["d51", "d52", "d53"]) {
    const other = await secondTab(page);
    await write(other, program);
    await other.close();
  }
  const last = await secondTab(page);
  await page.close();
  await expect(editor(last)).toHaveText("d53");
  await press(last, "Saved");
  await expect(drafts(last)).toHaveText(["d50"]);
});

test("clearing the text in a second tab does not lose the first tab's work", async ({ page }) => {
  await visit(page);
  await write(page, "7d8 + 11");
  const other = await secondTab(page);
  await write(other, "");
  await settled(other);
  await write(other, "2d4 + 9");
  await settled(other);
  await page.close();
  await press(other, "Saved");
  await expect(drafts(other)).toHaveText(["7d8 + 11"]);
});

test("a draft that is deleted in another tab stays deleted", async ({ page }) => {
  await visit(page);
  await write(page, "7d8");
  const other = await secondTab(page);
  await visit(other, { program: "d4" });
  await press(other, "Saved");
  await press(other, "Delete 7d8");
  await page.getByRole("radio", { name: "At least" }).check();
  await settled(page);
  expect(await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("draft")))).toHaveLength(1);
});

test("idle tabs, untouched forms and unedited files leave no drafts", async ({ page }) => {
  await visit(page);
  for (const program of ["d51", "d52", "d53"]) {
    const idle = await secondTab(page);
    await write(page, program);
    await settled(page);
    await idle.close();
  }
  await write(page, "d54", "Axe");
  for (const game of ["Ironsworn", "Risk"]) {
    await page.getByRole("tab", { name: "Pick a game" }).click();
    await page.locator("#game").selectOption({ label: game });
    if (game === "Ironsworn") await expect(page.locator("#document")).toContainText("Axe saved");
    await press(page, "Edit as text");
  }
  for (const program of ["d61", "d62"]) {
    await press(page, "Saved");
    await openFile(page, Buffer.from(program));
    await expect(editor(page)).toHaveText(program);
  }
  await press(page, "Saved");
  await expect(page.locator("button.name")).toHaveText(["Axe"]);
});

test("the bar is true of sliders, and of what other tabs do", async ({ page }) => {
  await visit(page);
  await write(page, "P(d20 >= dc)", "Sword");
  const other = await secondTab(page);
  await page.getByRole("slider").fill("19");
  await expect(page.locator("#document")).toContainText("Sword edited");
  await press(page, "Save changes");
  await expect(other.locator("#document")).toContainText("Sword changed in another tab");
  await press(page, "Saved");
  await press(page, "Delete Sword");
  await expect(other.locator("#document")).toContainText("deleted in another tab");
  await press(page, "Restore Sword");
  await expect(page.locator("#document")).toContainText("Sword saved");
});

test("a deleted program stays deleted, unless it is restored", async ({ page }) => {
  await visit(page);
  await write(page, "d8", "Axe");
  await write(page, "d10", "Sword");
  await press(page, "Saved");
  await press(page, "Delete Axe");
  await press(page, "Restore Axe");
  await press(page, "Delete Sword");
  await page.reload();
  await page.getByRole("radio", { name: "At least" }).check();
  await press(page, "Saved");
  await press(page, "Axe");
  await press(page, "Saved");
  await expect(page.locator("button.name")).toHaveText(["Axe"]);
});

test("Delete and Restore bring back what another tab saved under the name", async ({ page }) => {
  await visit(page, { program: "d4" });
  await saveAs(page, "Boss");
  await page.evaluate(() => localStorage.setItem("oddsmith.saved.Boss", "program=9d12&v=1"));
  await press(page, "Delete Boss");
  // If the name is taken in between, both are kept.
  await page.evaluate(() => localStorage.setItem("oddsmith.saved.Boss", "program=d8&v=1"));
  await press(page, "Restore Boss");
  await press(page, "Boss (2)");
  await expect(editor(page)).toHaveText("9d12");
});

test("a set-up is a draft when an example takes its place, and links do not pile up", async ({ page }) => {
  await visit(page, { mode: "pick", roll: "coc7_check" });
  await page.getByRole("textbox", { name: "Skill" }).fill("35");
  await press(page, "Examples");
  await page.locator("button.choice").first().click();
  for (const sides of [2, 3, 4, 5, 6, 7, 8, 8, 9]) await visit(page, { program: `d${sides}` });
  await press(page, "Saved");
  await expect(drafts(page)).toHaveText(["d8", "d7", "d6", "d5", "coc7_check"]);
  await press(page, "coc7_check");
  await expect(headline(page)).toHaveText("35.0000%");
});

test("a program goes to a file and back, with its settings", async ({ page }) => {
  for (const [state, row] of [
    [{ program: "2d6\n" }, /^7 16.6667%/],
    [{ program: "P(n d10>8 >= 1)", vary: "n=1..2", dialect: "roll20" }, "2 51.0000%"],
    [{ program: "output 2d6", fractions: "1" }, /^7 1\/6/],
  ] as const) {
    await visit(page, state);
    await saveAs(page, "Mine");
    const file = await downloaded(page, () => press(page, "Download Mine"));
    await press(page, "Delete Mine");
    expect(String(file).replace(/\n[#\\] Oddsmith page: .*\n$/, "")).toBe(state.program);
    await press(page, "Close");
    await visit(page, { program: "d3" });
    await press(page, "Saved");
    await openFile(page, Buffer.from(`\uFEFF${String(file).replaceAll("\n", "\r\n")}`));
    await expect(results(page).getByRole("row", { name: row })).toBeVisible();
    await expect(editor(page)).toHaveText(state.program);
  }
});

test("a file that is not a program's text is refused, and changes nothing", async ({ page }) => {
  await visit(page, { program: "d4" });
  await press(page, "Saved");
  for (const [buffer, why] of [
    [Buffer.from("\uFEFF2d6", "utf16le"), "not text in UTF-8"],
    [Buffer.alloc(1_000_001, "d"), "larger than 1 MB"],
    [Buffer.from('d6 as "é"', "latin1"), "not text in UTF-8"],
  ] as const) {
    await openFile(page, buffer);
    await expect(page.getByRole("dialog")).toContainText(why);
  }
  await expect(editor(page)).toHaveText("d4");
});

test("work is not replaced unasked where the browser keeps nothing", async ({ page }) => {
  await page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  await visit(page);
  await type(page, "7d7");
  await expect(page.locator("#notice")).toContainText("will not keep your work");
  await press(page, "Examples");
  // With no listener, Playwright declines the question.
  await page.locator("button.choice").first().click();
  await settled(page);
  await expect(editor(page)).toHaveText("7d7");
});

test("the browser is asked to keep what is saved", async ({ page }) => {
  await page.addInitScript(() => {
    navigator.storage.persist = () => Promise.resolve((window.wasAsked = true));
  });
  await visit(page);
  expect(await page.evaluate(() => window.wasAsked)).toBeUndefined();
  await saveAs(page, "Boss");
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);
  await page.reload();
  await settled(page);
  expect(await page.evaluate(() => window.wasAsked)).toBe(true);
});

test("a program imports a saved one, and a mistake in that is placed there", async ({ page }) => {
  await visit(page);
  await write(page, "def hit(bonus) = d20 + bonus >= 11\ndef broken = d6 / 0", "core");
  await write(page, 'import "core"\nP(hit(3))');
  await expect(results(page)).toContainText("65");
  await press(page, "Share");
  await expect(page.getByRole("dialog")).toContainText("What the program imports is not in the link");
  await press(page, "Close");
  await write(page, 'import "core.dice"\nbroken');
  await expect(page.locator("#error")).toContainText("In core.dice, line 2");
  await write(page, 'import "other"\nd6');
  await expect(page.locator("#error")).toContainText("Save a program with that name");
});
