// One walk through the page in Firefox. Puppeteer drives it, since Playwright needs a build of its own.
import puppeteer from "puppeteer-core";

import { expect, test } from "./fixtures";

test("from a first result to a saved program, a link, a game and working offline", async ({ host }) => {
  await using browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
    defaultViewport: { width: 1280, height: 860 },
  });
  const page = await browser.newPage();
  const faults: unknown[] = [];
  page.on("pageerror", (fault) => faults.push(fault));
  const textOf = (selector: string) => expect.poll(() => page.$eval(selector, (element) => element.textContent));
  const type = async (text: string) => {
    await page.click(".cm-content");
    await page.keyboard.down("Control");
    await page.keyboard.press("a");
    await page.keyboard.up("Control");
    await page.keyboard.type(text);
  };

  await page.goto(host.address);
  await textOf("#results").toContain("4d6 drop lowest12.2446");
  const ink = await page.$eval(".plot [data-series] path", (curve) => getComputedStyle(curve).stroke);
  expect(ink).toBe("rgb(0, 114, 178)");

  await type("d6 +");
  await textOf("#error").toContain("Line 1");
  await type(`P(d6! - d6! + n == 1) # ${"A long link is compressed. ".repeat(6)}`);
  await textOf("#results").toMatch(/With n = 1.*14.2857% \(1\/7\)/);
  await page.click("#open-share");
  const link = await (await page.waitForSelector("dialog .code")).evaluate((box: HTMLInputElement) => box.value);
  expect(link).toContain("#z=");
  await page.click("#close-dialog");

  await type("d6!");
  await page.click("#open-saved");
  await page.click("dialog .primary");
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  host.close();
  await page.reload();
  await textOf("#document").toMatch(/d6!\s+saved/);
  await page.click("#formula-tab");
  await textOf("#results").toContain("26625");

  await page.evaluate((address) => location.assign(address), link);
  await textOf("#results").toContain("14.2857% (1/7)");
  await page.click("#pick-tab");
  await textOf("#answers").toContain("91.7646%");
  expect(faults).toEqual([]);
});
