import { all, one, pageData, reducedMotion } from "./common.js";

/**
 * Everything that the page can show, as core/export/page/film.cpp writes it. A position is in
 * seconds of watching, and a piece is a child of the template "pieces".
 *
 * @typedef {[beat: number, pieces: number[]]} Frame
 * @typedef {[from: number, to: number, leaves: number, ends: number, piece: number,
 *            lostPiece: number | null]} Hop
 * @typedef {object} Film
 * @property {number[]} beats the position of each instant at which something changes
 * @property {Frame[][]} slots
 * @property {[from: number, to: number][]} wires between boxes
 * @property {Hop[]} hops
 * @property {number[][]} depths for each diagram, by beat
 */

export const film = /** @type {Film} */ (pageData());
export const lastBeat = film.beats.length - 1;
export const filmLength = film.beats[lastBeat];

const pieces = [...one("#pieces", HTMLTemplateElement).content.children];

/**
 * @param {number} piece
 * @returns {HTMLElement}
 */
export function copyOf(piece) {
  return /** @type {HTMLElement} */ (document.importNode(pieces[piece], true));
}

/**
 * @template Item
 * @param {Item[]} items in ascending order of their keys
 * @param {number} key
 * @param {(item: Item) => number} keyOf
 * @returns {number} how many have a key that is no greater
 */
export function countUpTo(items, key, keyOf) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keyOf(items[middle]) <= key) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * @param {HTMLElement} element one with data-beat
 * @returns {number}
 */
export function beatOf(element) {
  return Number(element.dataset.beat);
}

class Slot {
  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    this.frames = film.slots[Number(element.dataset.slot)];
    this.frame = this.frames[this.frames.length - 1];
    /** Those that are likely to be its tallest. */
    this.fullFrames = [
      this.frames[0],
      this.frame,
      this.fullest((piece) => (piece.textContent ?? "").length),
      this.fullest((piece) => 1 + piece.getElementsByTagName("*").length),
    ];
  }

  /**
   * @param {(piece: Element) => number} sizeOf
   * @returns {Frame}
   */
  fullest(sizeOf) {
    const sizes = this.frames.map(([, own]) => own.reduce((sum, at) => sum + sizeOf(pieces[at]), 0));
    return this.frames[sizes.indexOf(sizes.reduce((a, b) => Math.max(a, b)))];
  }

  /**
   * Pieces that stay keep their elements.
   *
   * @param {Frame} frame
   * @returns {Element[]} those that are new
   */
  show(frame) {
    if (frame === this.frame) return [];
    const before = new Map(this.frame[1].map((piece, at) => [piece, this.element.children[at]]));
    /** @type {Element[]} */
    const arrivals = [];
    const children = frame[1].map((piece) => {
      const child = before.get(piece) ?? copyOf(piece);
      if (!before.delete(piece)) arrivals.push(child);
      return child;
    });
    this.element.replaceChildren(...children);
    this.frame = frame;
    return arrivals;
  }
}

const slots = all("[data-slot]", HTMLElement).map((element) => new Slot(element));

/**
 * @param {number} beat
 * @param {boolean} isPlaying
 */
export function showSlots(beat, isPlaying) {
  for (const slot of slots) {
    const frame = slot.frames[countUpTo(slot.frames, beat, ([begins]) => begins) - 1];
    const arrivals = slot.show(frame);
    if (!isPlaying || reducedMotion.matches) continue;
    for (const chip of arrivals.filter((piece) => piece.matches(".chip, .file, .line"))) {
      chip.animate({ opacity: [0.3, 1], scale: [0.85, 1] }, { duration: 200, easing: "ease-out" });
    }
  }
}

/** Gives each part the height that it will need, so that nothing jumps as the run plays. */
export function reserveRoom() {
  const parts = all("main [data-slot], .box, .lane > header", HTMLElement);
  const shown = slots.map((slot) => slot.frame);
  for (const part of parts) part.style.minHeight = "";
  for (const kind of slots[0].fullFrames.keys()) {
    for (const slot of slots) slot.show(slot.fullFrames[kind]);
    const heights = parts.map((part) => part.getBoundingClientRect().height);
    parts.forEach((part, at) => (part.style.minHeight = `${heights[at]}px`));
  }
  slots.forEach((slot, at) => slot.show(shown[at]));
}
