import { all, one, pageData } from "./common.js";

/**
 * As core/course/worksheet/worksheet.cpp writes it. The last four are words to show.
 *
 * @typedef {object} Sheet
 * @property {number} format of a submission
 * @property {string} challenge
 * @property {string} saved
 * @property {string} unanswered
 * @property {string} noDraft
 * @property {string} sure
 */

const sheet = /** @type {Sheet} */ (pageData());
const form = one("form", HTMLFormElement);
const student = one("#student", HTMLInputElement);
const statusLine = one("#status", HTMLElement);
const script = all("#script", HTMLTextAreaElement).at(0);
const draftKey = `acklab-worksheet-1:${sheet.challenge}`;

/**
 * A string of JSON is one of TOML too, but for DEL and half of a surrogate pair.
 *
 * @param {string} text
 * @returns {string}
 */
function quoted(text) {
  return JSON.stringify(text.replace(/\p{Surrogate}/gu, "\ufffd")).replaceAll("\x7f", "\\u007f");
}

/**
 * @param {HTMLElement} field a text field, or a group of radio buttons
 * @returns {string}
 */
function answerOf(field) {
  if (field instanceof HTMLInputElement) return field.value.trim();
  return all(":checked", HTMLInputElement, field).at(0)?.value ?? "";
}

/**
 * @param {"setting" | "prediction"} kind
 * @returns {string[]} a line for each that has an answer
 */
function answerLines(kind) {
  return all(`[data-${kind}]`, HTMLElement)
    .filter(answerOf)
    .map((field) => `${quoted(field.dataset[kind] ?? "")} = ${quoted(answerOf(field))}`);
}

/** @returns {string} in the format of core/course/challenges/submission.hpp */
function submission() {
  return [
    `format = ${sheet.format}`,
    `challenge = ${quoted(sheet.challenge)}`,
    `student = ${quoted(student.value.trim())}`,
    `saved_at = ${quoted(new Date().toISOString().replace(/\.\d+/, ""))}`,
    ...(script ? [`script = ${quoted(script.value)}`] : []),
    "\n[settings]",
    ...answerLines("setting"),
    "\n[predictions]",
    ...answerLines("prediction"),
    "",
  ].join("\n");
}

/** @param {(storage: Storage) => void} use which a browser's settings may forbid */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    statusLine.textContent = sheet.noDraft;
  }
}

function showCopies() {
  one("#answer", HTMLTextAreaElement).value = submission();
  if (script) one("#printed-script", HTMLElement).textContent = script.value;
}

/** @param {Storage} storage */
function restoreDraft(storage) {
  for (const [name, value] of new URLSearchParams(storage.getItem(draftKey) ?? "")) {
    const field = form.elements.namedItem(name);
    if (field && "value" in field) field.value = value;
  }
}

/** @param {Storage} storage */
function keepDraft(storage) {
  const answers = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
  storage.setItem(draftKey, new URLSearchParams(answers).toString());
}

function saveAnswerFile() {
  const stem = `${student.value}-${sheet.challenge}`.replace(/[^\p{L}\p{N}]+/gu, "-");
  const link = document.createElement("a");
  link.download = `${stem.replace(/^-/, "")}.toml`;
  // Phones add ".txt" to the name of anything that is called text.
  link.href = URL.createObjectURL(new Blob([submission()], { type: "application/octet-stream" }));
  link.click();

  const blanks = all("[data-prediction]", HTMLElement).length - answerLines("prediction").length;
  statusLine.textContent = sheet.saved.replace("{name}", link.download);
  if (blanks > 0) statusLine.append(" ", sheet.unanswered.replace("{count}", String(blanks)));
}

form.addEventListener("input", () => {
  statusLine.textContent = "";
  withStorage(keepDraft);
  showCopies();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  saveAnswerFile();
});
one("#start-over", HTMLButtonElement).addEventListener("click", () => {
  if (!confirm(sheet.sure)) return;
  form.reset();
  statusLine.textContent = "";
  withStorage((storage) => storage.removeItem(draftKey));
  showCopies();
});

withStorage(restoreDraft);
showCopies();
