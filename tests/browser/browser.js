// What the tests share: the program, a temporary folder, and one browser that opens only its files.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import { chromium } from "playwright-core";

export const folder = mkdtempSync(join(tmpdir(), "acklab-browser-"));
export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };
export const hostile = `</script><img src=x onerror="window.ran=1"><!-- '"&amp;\u2028`;
export const hostileAsShown = hostile.replace("\u2028", "");

const browser = await chromium.launch({
  executablePath: process.env.ACKLAB_CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});

after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

export function acklab(...words) {
  const env = { ...process.env, ACKLAB_LANG: "en", XDG_STATE_HOME: folder };
  const options = { cwd: folder, env, encoding: "utf8", stdio: "pipe" };
  return execFileSync(process.env.ACKLAB_PROGRAM, words, options);
}

export function write(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

let exported = 0;

export function exportPage(...words) {
  const path = join(folder, `page-${++exported}.html`);
  acklab("export", ...words, "--out", path);
  return path;
}

// Whatever the test does, the page may ask for nothing, log nothing and run nobody's words.
export async function withPage(path, options, use) {
  const context = await browser.newContext({ offline: true, ...options });
  const page = await context.newPage();
  const url = pathToFileURL(path).href;
  const troubles = [];
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("request", (request) => {
    if (request.url() !== url && !/^(data|blob):/.test(request.url())) troubles.push(request.url());
  });
  try {
    await page.goto(url);
    if (options.javaScriptEnabled !== false) await page.evaluate(() => document.fonts.ready);
    await use(page);
    assert.equal(await page.locator("img").count(), 0);
    assert.deepEqual(troubles, []);
  } finally {
    await context.close();
  }
}

export async function assertFitsSideways(page) {
  const spill = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  assert.equal(spill, 0);
}

export async function sheetsPrinted(page) {
  const pdf = await page.pdf({ format: "A4" });
  return pdf.toString("latin1").match(/\/Type \/Page\b/g).length;
}
