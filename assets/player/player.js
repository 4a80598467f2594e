import { all, clamp, one, reducedMotion } from "./common.js";
import { beatOf, countUpTo, film, filmLength, lastBeat, reserveRoom, showSlots } from "./film.js";
import { followLook } from "./looks.js";
import { layOutTrack, markedBeats } from "./track.js";
import { traffic } from "./traffic.js";

// The clock, and the controls that move it.

const playButton = one("#play", HTMLButtonElement);
const scrubber = one("#scrubber", HTMLInputElement);
const speed = one("#speed", HTMLSelectElement);
const clock = one(".clock", HTMLElement);
// A tab that was hidden carries on from where it was.
const longestFrame = 0.1; // seconds

const now = { position: 0, beat: -1, isPlaying: false };
let frameRequest = 0;

/**
 * @param {number} position
 * @param {number} [beat] since several may round to one position
 */
function seek(position, beat = countUpTo(film.beats, position, (at) => at) - 1) {
  now.position = position;
  if (beat !== now.beat) {
    now.beat = beat;
    showSlots(beat, now.isPlaying);
    followLook(beat);
    scrubber.setAttribute("aria-valuetext", clock.textContent ?? "");
  }
  for (const lane of traffic) lane.show(position);
  const part = filmLength > 0 ? position / filmLength : 1;
  scrubber.valueAsNumber = part;
  scrubber.style.setProperty("--part", String(part));
  showControls();
}

function showControls() {
  const resting = now.beat === lastBeat ? "replay" : "play";
  const picture = `#icon-${now.isPlaying ? "pause" : resting}`;
  const use = one("use", SVGUseElement, playButton);
  if (use.href.baseVal !== picture) use.href.baseVal = picture;
  playButton.setAttribute("aria-pressed", String(now.isPlaying));
}

function pause() {
  cancelAnimationFrame(frameRequest);
  now.isPlaying = false;
  showControls();
}

function play() {
  now.isPlaying = true;
  if (now.beat === lastBeat) seek(0);
  let before = performance.now();
  const advance = () => {
    const time = performance.now();
    const passed = Math.min((time - before) / 1000, longestFrame) * Number(speed.value);
    before = time;
    seek(Math.min(now.position + passed, filmLength));
    if (now.beat === lastBeat) pause();
    else frameRequest = requestAnimationFrame(advance);
  };
  advance();
}

/** For a screen reader, which would be swamped if it were told while the run plays. */
function tellNews() {
  const news = all(".lane", HTMLElement).map((lane) =>
    all("h2, .news", HTMLElement, lane)
      .map((part) => part.textContent)
      .join(": "),
  );
  one("#spoken", HTMLElement).textContent = [clock.textContent, ...news].join(" ");
}

/** @param {number} wanted */
function goTo(wanted) {
  const beat = clamp(wanted, 0, lastBeat);
  pause();
  seek(film.beats[beat], beat);
  tellNews();
}

/** @returns {number} the last beat that lies wholly behind */
function beatBehind() {
  return now.position > film.beats[now.beat] ? now.beat : now.beat - 1;
}

/** @type {Record<string, () => void>} by the id of its button */
const commands = {
  play: () => (now.isPlaying ? pause() : play()),
  step_back: () => goTo(beatBehind()),
  step_forward: () => goTo(now.beat + 1),
  jump_back: () => goTo(markedBeats.filter((beat) => beat <= beatBehind()).pop() ?? 0),
  jump_forward: () => goTo(markedBeats.find((beat) => beat > now.beat) ?? lastBeat),
};

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined} nothing for a key that belongs to what has the focus
 */
function commandFor({ key, shiftKey, ctrlKey, altKey, metaKey, target }) {
  if (ctrlKey || altKey || metaKey || !(target instanceof Element)) return undefined;
  if (target.matches("select")) return undefined;
  // A click on a line of a transcript leaves the focus there, and the steps must still work.
  const isSideways = key === "ArrowLeft" || key === "ArrowRight";
  if (target.matches(".scroller") && (!isSideways || target.scrollWidth > target.clientWidth)) {
    return undefined;
  }
  if (key === " ") return target.matches("button, summary") ? undefined : commands.play;
  if (key === "ArrowLeft") return shiftKey ? commands.jump_back : commands.step_back;
  if (key === "ArrowRight") return shiftKey ? commands.jump_forward : commands.step_forward;
  if (key === "Home") return () => goTo(0);
  if (key === "End") return () => goTo(lastBeat);
  return undefined;
}

function layOut() {
  reserveRoom();
  layOutTrack();
  for (const lane of traffic) lane.drawWires();
  seek(now.position, now.beat);
}

/** Paper shows how the run ended, with every explanation. */
function getReadyToPrint() {
  const { position, beat } = now;
  const closed = all("details:not([open])", HTMLDetailsElement);
  for (const details of closed) details.open = true;
  goTo(lastBeat);
  const restore = () => {
    for (const details of closed) details.open = false;
    seek(position, beat);
  };
  addEventListener("afterprint", restore, { once: true });
}

for (const [id, command] of Object.entries(commands)) {
  one(`#${id}`, HTMLButtonElement).addEventListener("click", command);
}
addEventListener("keydown", (event) => {
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
});
document.addEventListener("click", ({ target }) => {
  const timed = target instanceof Element ? target.closest("[data-beat]") : null;
  if (timed instanceof HTMLElement) goTo(beatOf(timed));
});
scrubber.addEventListener("input", () => {
  pause();
  seek(scrubber.valueAsNumber * filmLength);
});
addEventListener("beforeprint", getReadyToPrint);

// A phone changes its height whenever its address bar slides, and that moves nothing here.
let laidOutWidth = innerWidth;
addEventListener("resize", () => {
  if (innerWidth !== laidOutWidth) layOut();
  laidOutWidth = innerWidth;
});
document.fonts.addEventListener("loadingdone", layOut);

seek(reducedMotion.matches ? filmLength : 0);
layOut();
if (!reducedMotion.matches) play();
