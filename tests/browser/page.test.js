import assert from "node:assert/strict";
import { test } from "node:test";

import {
  acklab,
  assertFitsSideways,
  exportPage,
  hostile,
  hostileAsShown,
  phone,
  sheetsPrinted,
  withPage,
  write,
} from "./browser.js";

const demo = exportPage("three-faults");
const still = { reducedMotion: "reduce" };

const clockOf = (page) => page.locator(".clock").textContent();
const numbersIn = async (page, selector) =>
  (await page.locator(selector).allTextContents()).map((text) => Number(text.replace(/[,.]/g, "")));

async function assertFigures(page, file, fields) {
  const { lanes } = JSON.parse(acklab("compare", file, "--json"));
  for (const [selector, valueOf] of Object.entries(fields)) {
    assert.deepEqual(await numbersIn(page, selector), lanes.map(valueOf), selector);
  }
}

const messagingFields = {
  ".figure": (lane) => lane.total,
  "[data-count=lost] b": (lane) => lane.lost.length,
  "[data-count=duplicates] b": (lane) => lane.duplicates,
  "[data-count=order_breaks] b": (lane) => lane.order_breaks,
};

test("it plays by itself, with packets on the wires, to the figures of compare", () =>
  withPage(demo, {}, async (page) => {
    await page.locator(".traffic .chip").first().waitFor();
    await page.keyboard.press("Home");
    assert.deepEqual(await numbersIn(page, ".figure"), [0, 0, 0]);
    await page.selectOption("#speed", "8");
    await page.click("#play");
    await page.locator("#play [href='#icon-replay']").waitFor({ state: "attached" });
    await assertFigures(page, "three-faults", messagingFields);
  }));

test("with reduced motion it waits at the end, and the keyboard steps and jumps", () =>
  withPage(demo, still, async (page) => {
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "false");
    const end = await clockOf(page);
    await page.keyboard.press("ArrowLeft");
    assert.notEqual(await clockOf(page), end);
    await page.keyboard.press("ArrowRight");
    assert.equal(await clockOf(page), end);

    await page.keyboard.press("Home");
    const height = await page.evaluate(() => document.body.offsetHeight);
    await page.keyboard.press("Shift+ArrowRight");
    assert.match(await page.textContent("#spoken"), /At least once: .*publish ack for 2/);
    await page.keyboard.press("ArrowRight");
    assert.equal(await page.locator(".traffic .danger").count(), 3);
    await page.keyboard.press("Space");
    assert.equal(await page.getAttribute("#play", "aria-pressed"), "true");
    await page.keyboard.press("End");
    assert.equal(await clockOf(page), end);
    assert.equal(await page.evaluate(() => document.body.offsetHeight), height, "nothing jumps");
  }));

test("it explains as the command does, and a step takes the clock there", () =>
  withPage(demo, still, async (page) => {
    await page.getByRole("button", { name: "At least once" }).click();
    const told = acklab("explain", "three-faults", "--lane", "At least once").replace(/\s+/g, " ");
    const look = page.locator(".look:visible");
    const parts = await look.locator("summary, .steps span, .fix > b").allTextContents();
    assert.ok(parts.length > 10);
    for (const part of parts) assert.ok(told.includes(part), part);

    const step = look.locator(".time").nth(1);
    await step.click();
    assert.equal(await clockOf(page), await step.textContent());
    assert.equal(await look.locator(".now time").first().textContent(), await step.textContent());
    assert.ok((await look.locator(".future").boundingBox()).height > 0);
  }));

test("with no scripts it shows the end, and every lane's transcript", () =>
  withPage(demo, { javaScriptEnabled: false }, async (page) => {
    await assertFigures(page, "three-faults", messagingFields);
    assert.equal(await page.locator(".transcript:visible").count(), 3);
    assert.match(await page.locator(".transcript").nth(1).innerText(), /2 takes effect/);
    assert.equal(await page.locator(".transport").isVisible(), false);
  }));

test("it follows the system's theme and its own button, and prints the end in light", () =>
  withPage(demo, { ...still, colorScheme: "dark" }, async (page) => {
    const scheme = () => page.evaluate(() => getComputedStyle(document.body).colorScheme);
    assert.equal(await scheme(), "dark");
    await page.click("#theme");
    assert.equal(await scheme(), "light");
    await page.click("#theme");

    await page.keyboard.press("Home");
    assert.ok((await sheetsPrinted(page)) >= 4);
    assert.deepEqual(await numbersIn(page, ".figure"), [0, 0, 0], "it is back where it was");
    await page.emulateMedia({ media: "print" });
    await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
    assert.equal(await scheme(), "light");
    await assertFigures(page, "three-faults", messagingFields);
    assert.equal(await page.locator(".look:visible").count(), 3);
    assert.equal(await page.locator("details:not([open]), .transport:visible").count(), 0);
  }));

for (const [name, fields] of Object.entries({
  "relay-replays": messagingFields,
  "own-handler": messagingFields,
  "run-twice": { ".figure": (lane) => lane.revenue },
  "compactor-crash": { ".figure": (lane) => lane.rows },
})) {
  test(`${name} fits a phone in Indonesian, and ends as compare does`, () =>
    withPage(exportPage(name, "--lang", "id"), phone, async (page) => {
      assert.equal(await page.getAttribute("html", "lang"), "id");
      assert.equal(await page.locator(".transcript h3").first().textContent(), "Transkrip");
      await page.keyboard.press("Home");
      for (let jumps = 0; jumps < 3; ++jumps) {
        await page.tap("#jump_forward");
        await assertFitsSideways(page);
      }
      await page.keyboard.press("End");
      await assertFitsSideways(page);
      await assertFigures(page, name, fields);
    }));
}

test("a script's line is lit at its call, and goes out with the crash", () =>
  withPage(exportPage("own-handler", "--lane", "Pay, then mark"), still, async (page) => {
    await page.getByText("The consumer reads the database for 3").first().click();
    const light = await page.locator(".lights > span").boundingBox();
    const line = await page.locator(".script li", { hasText: "db.value" }).boundingBox();
    assert.ok(Math.abs(light.y - line.y) < 1);
    await page.keyboard.press("Shift+ArrowRight");
    assert.match(await page.locator(".node.danger").textContent(), /crashed/);
    assert.equal(await page.locator(".lights > span").count(), 0);
  }));

test("a lake's first files take one line of its transcript", () =>
  withPage(exportPage("compactor-crash", "--lane", "Table log"), still, async (page) => {
    const lines = await page.locator(".transcript li > span:first-of-type").allTextContents();
    assert.deepEqual(lines.slice(0, 2), ["The run starts.", "The folder starts with 50 files."]);
  }));

test("hostile titles, lanes, keys, captions and scripts stay text", () => {
  const words = JSON.stringify(hostile);
  write("mine.lua", `-- ${hostile}\nfunction handle(msg) error([[${hostile}]]) end\n`);
  const file = write(
    "hostile.toml",
    `title = ${words}
     description = ${words}
     message = [{ id = 1, key = ${words} }]
     fault = [{ drop = "publish-ack", message = 1 }]
     stop = [{ at = "start", caption = ${words} }]
     lane = [{ name = ${words} }, { name = "${"W".repeat(200)}", consumer.handler = "mine.lua" }]`,
  );
  return withPage(exportPage(file), { ...phone, ...still }, async (page) => {
    await page.keyboard.press("Home");
    await page.keyboard.press("End");
    assert.equal(await page.title(), hostileAsShown);
    for (const selector of ["h1", ".story", ".narration", ".lane h2", ".tabs button", ".script"]) {
      const text = await page.locator(selector).first().textContent();
      assert.ok(text.includes(hostileAsShown), selector);
    }
    assert.equal(await page.evaluate(() => window.ran), undefined);
    await assertFitsSideways(page);
    const policy = await page.getAttribute("[http-equiv=Content-Security-Policy]", "content");
    assert.match(policy, /^default-src 'none'/);
  });
});
