import { all, one, svgElement } from "./common.js";
import { beatOf, film, filmLength } from "./film.js";

// The marks above the scrubber and the folded waits beneath it.

const markRow = one(".marks", HTMLElement);
const marks = all(".mark", HTMLElement, markRow);
// In pixels.
const markGap = 8;
const narrowestWithWords = 400;

/** The beats of the faults and anomalies, ascending. */
export const markedBeats = marks.map(beatOf);

/**
 * Moves things apart, as little as will do. They must fit.
 *
 * @param {number[]} wanted their left edges, ascending
 * @param {number[]} widths
 * @param {number} room
 * @returns {number[]}
 */
function spreadOut(wanted, widths, room) {
  const lefts = [...wanted];
  for (let at = 1; at < lefts.length; ++at) {
    lefts[at] = Math.max(lefts[at], lefts[at - 1] + widths[at - 1]);
  }
  let edge = room;
  for (let at = lefts.length - 1; at >= 0; --at) {
    edge = lefts[at] = Math.min(lefts[at], edge - widths[at]);
  }
  return lefts;
}

/** With their words if those fit, else with their shapes alone, else only some of them. */
function placeMarks() {
  const room = markRow.clientWidth;
  const spotOf = (/** @type {HTMLElement} */ mark) =>
    (film.beats[beatOf(mark)] / (filmLength || 1)) * room;
  const widthOf = (/** @type {HTMLElement} */ mark) => mark.offsetWidth + markGap;
  const fits = () => marks.reduce((sum, mark) => sum + widthOf(mark), 0) <= room;

  for (const mark of marks) mark.hidden = false;
  markRow.classList.remove("brief");
  markRow.classList.toggle("brief", room < narrowestWithWords || !fits());
  let shown = marks;
  if (!fits()) {
    const pitch = widthOf(marks[0]);
    let free = -Infinity;
    shown = marks.filter((mark) => spotOf(mark) >= free && (free = spotOf(mark) + pitch * 1.1));
    const kept = new Set(shown);
    for (const mark of marks) mark.hidden = !kept.has(mark);
  }
  const wanted = shown.map((mark) => spotOf(mark) - markGap);
  const lefts = spreadOut(wanted, shown.map(widthOf), room + 2 * markGap);
  shown.forEach((mark, at) => (mark.style.left = `${lefts[at]}px`));
  one(".leaders", SVGElement, markRow).replaceChildren(
    ...shown.map((mark, at) =>
      svgElement("path", {
        d: `M${lefts[at] + markGap} 0L${spotOf(mark)} 9`,
        class: mark.className.replace("mark", ""),
      }),
    ),
  );
}

/** A wait keeps its words unless they would run into those of a longer one, which comes first. */
function labelFolds() {
  /** @type {DOMRect[]} */
  const taken = [];
  for (const label of all(".fold > span", HTMLElement)) {
    label.hidden = false;
    const box = label.getBoundingClientRect();
    const gap = 2 * markGap;
    label.hidden = taken.some((other) => box.left < other.right + gap && other.left < box.right + gap);
    if (!label.hidden) taken.push(box);
  }
}

export function layOutTrack() {
  placeMarks();
  labelFolds();
}
