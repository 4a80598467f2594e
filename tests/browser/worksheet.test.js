import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import {
  acklab,
  assertFitsSideways,
  exportPage,
  folder,
  hostile,
  hostileAsShown,
  phone,
  sheetsPrinted,
  withPage,
  write,
} from "./browser.js";

async function handIn(page, challenge) {
  const [download] = await Promise.all([page.waitForEvent("download"), page.click("#save")]);
  assert.match(download.suggestedFilename(), /^[\p{L}\p{N}-]+\.toml$/u);
  const path = join(folder, download.suggestedFilename());
  await download.saveAs(path);
  let output;
  try {
    output = acklab("grade", challenge, path, "--json");
  } catch (failure) {
    output = failure.stdout;
  }
  return JSON.parse(output).files[0];
}

test("on a phone, answers outlast a reload, and grade marks the saved file", () =>
  withPage(exportPage("double-charge", "--worksheet"), phone, async (page) => {
    await page.click("#save");
    assert.equal(await page.textContent("#status"), "", "it needs a student id");
    await page.fill("#student", "18224001");
    const untouched = await handIn(page, "double-charge");
    assert.equal(untouched.verdict, "failed");
    assert.deepEqual(untouched.predictions, [null, null]);

    await page.fill("#prediction-1", "750.000");
    await page.getByLabel("It is never charged").check();
    await page.getByLabel("message-id").check();
    await page.reload();
    const marked = await handIn(page, "double-charge");
    assert.equal(marked.student, "18224001");
    assert.equal(marked.verdict, "passed");
    assert.deepEqual(marked.predictions, [true, false]);
    await assertFitsSideways(page);
    assert.ok((await sheetsPrinted(page)) <= 2);

    page.once("dialog", (dialog) => dialog.accept());
    await page.click("#start-over");
    await page.reload();
    assert.equal(await page.inputValue("#student"), "");
    assert.equal(await page.getByLabel("message-id").isChecked(), false);
  }));

test("a script reaches grade as it was typed, and paper whole", () =>
  withPage(exportPage("write-the-dedup", "--worksheet", "--lang", "id"), phone, async (page) => {
    assert.match(await page.inputValue("#script"), /^function handle\(msg\)\n {2}if db/);
    const script = `-- ''' """ \\ \x7f é 😀\t</textarea>
      function handle(msg)
        db.begin()
        local mark = "INSERT OR IGNORE INTO processed_messages (message_id) VALUES (?)"
        if db.exec(mark, msg.id) == 1 then
          db.exec('INSERT INTO payments VALUES (?, ?, ?)', msg.id, msg.key, msg.amount)
        end
        db.commit()
      end`;
    await page.fill("#script", script);
    await page.getByLabel("NIM").fill("Siti Nurhaliza");
    await page.reload();
    assert.equal(await page.inputValue("#script"), script);
    assert.equal((await handIn(page, "write-the-dedup")).verdict, "passed");
    await assertFitsSideways(page);
    await page.emulateMedia({ media: "print" });
    assert.equal(await page.locator("pre:visible").textContent(), script);
  }));

test("a hostile challenge and student id stay text", () => {
  const words = JSON.stringify(hostile);
  const challenge = write(
    "hostile-challenge.toml",
    `title = ${words}
     brief = ${words}
     starter = "workload.messages = 1\\nfault = [{ drop = 'publish-ack', message = 1 }]"
     setting = [{ key = "consumer.handler", values = ["append", "dedup"] }, { key = "consumer.work" }]
     require = [{ text = ${words}, promise = "no-duplicates" }]
     case = [{ name = "one", title = ${words}, faults = 1 }]
     prediction = [{ predict = ${words}, number = "total" }]`,
  );
  return withPage(exportPage(challenge, "--worksheet"), phone, async (page) => {
    for (const selector of ["h1", ".brief", ".points li:last-child", ".question"]) {
      const text = await page.locator(selector).first().textContent();
      assert.ok(text.includes(hostileAsShown), selector);
    }
    assert.ok((await page.locator(".points").last().textContent()).includes(hostileAsShown));
    await page.fill("#student", hostile);
    await page.getByLabel("dedup").check();
    await page.getByLabel("consumer.work").fill("20");
    assert.equal(await page.locator("input:invalid").count(), 1, "a time needs its unit");
    await page.getByLabel("consumer.work").fill("20 ms");
    await page.reload();
    const marked = await handIn(page, challenge);
    assert.equal(marked.student, hostile.trim());
    assert.equal(marked.verdict, "passed");
    assert.equal(await page.evaluate(() => window.ran), undefined);
    await assertFitsSideways(page);
  });
});
