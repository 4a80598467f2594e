import { all, one } from "./common.js";
import { beatOf, countUpTo, film, lastBeat } from "./film.js";

/**
 * Scrolls only that box, and never the page.
 *
 * @param {HTMLElement} scroller
 * @param {number} depth in pixels from its top
 */
function keepInView(scroller, depth) {
  const { scrollTop, clientHeight } = scroller;
  if (depth < scrollTop + clientHeight * 0.25 || depth > scrollTop + clientHeight * 0.85) {
    scroller.scrollTop = depth - clientHeight * 0.6;
  }
}

/** One lane's diagram, explanations and transcript. They follow the clock. */
class Look {
  /** @param {HTMLElement} section */
  constructor(section) {
    this.section = section;
    this.diagrams = all(".diagram", HTMLElement, section);
    this.transcript = one(".transcript .scroller", HTMLElement, section);
    this.lines = all("li", HTMLElement, this.transcript);
    /** @type {HTMLElement[]} */
    this.current = [];
  }

  /** @param {number} beat */
  follow(beat) {
    for (const diagram of this.diagrams) {
      const rows = one(".rows", SVGSVGElement, diagram);
      const { width, height } = rows.viewBox.baseVal;
      const depth = beat === lastBeat ? height : film.depths[Number(diagram.dataset.depths)][beat];
      const future = one(".future", SVGRectElement, rows);
      future.y.baseVal.value = depth;
      future.width.baseVal.value = width;
      future.height.baseVal.value = Math.max(height - depth, 0);
      keepInView(diagram, (depth * rows.getBoundingClientRect().width) / width);
    }

    for (const scroller of all(".script .scroller", HTMLElement, this.section)) {
      const light = all(".lights > span", HTMLElement, scroller).at(0);
      if (light) keepInView(scroller, light.offsetTop);
    }

    for (const line of this.current) line.classList.remove("now");
    const told = countUpTo(this.lines, beat, beatOf);
    if (told === 0) return;
    const latest = this.lines[told - 1];
    this.current = this.lines.slice(countUpTo(this.lines, beatOf(latest) - 1, beatOf), told);
    for (const line of this.current) line.classList.add("now");
    keepInView(this.transcript, latest.offsetTop);
  }
}

const looks = all(".look", HTMLElement).map((section) => new Look(section));
const tabs = all(".tabs button", HTMLButtonElement);
let chosenLook = looks[0];
let followedBeat = 0;

/** @param {number} beat */
export function followLook(beat) {
  followedBeat = beat;
  chosenLook.follow(beat);
}

/** @param {number} chosen */
function chooseLook(chosen) {
  chosenLook = looks[chosen];
  looks.forEach((look, at) => look.section.classList.toggle("away", at !== chosen));
  tabs.forEach((tab, at) => tab.setAttribute("aria-pressed", String(at === chosen)));
  followLook(followedBeat);
}

tabs.forEach((tab, at) => tab.addEventListener("click", () => chooseLook(at)));
chooseLook(Math.max(looks.findIndex((look) => look.section.querySelector(".answer")), 0));
