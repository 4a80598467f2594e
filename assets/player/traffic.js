import { all, clamp, one, reducedMotion, svgElement } from "./common.js";
import { copyOf, film, filmLength } from "./film.js";

/**
 * @typedef {{ x: number, y: number }} Point
 * @typedef {{ start: Point, end: Point, isReply: boolean }} Course
 */

const lossLingers = 2.2; // seconds
// In pixels.
const wireSpread = 13;
const wireMargin = 3;
const packetSize = 24;

/**
 * From side to facing side, level with the smaller box if the larger reaches that far.
 *
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {boolean} isUpright
 * @param {number} shift across the wire
 * @returns {[Point, Point]}
 */
function endsBetween(from, to, isUpright, shift) {
  if (isUpright) {
    const turned = (/** @type {DOMRect} */ box) => new DOMRect(box.y, box.x, box.height, box.width);
    const [start, end] = endsBetween(turned(from), turned(to), false, shift);
    return [
      { x: start.y, y: start.x },
      { x: end.y, y: end.x },
    ];
  }
  const smaller = from.height < to.height ? from : to;
  const level = (/** @type {DOMRect} */ box) =>
    clamp(smaller.y + smaller.height / 2, box.top + 18, box.bottom - 18) + shift;
  const goesRight = from.left < to.left;
  return [
    { x: goesRight ? from.right + wireMargin : from.left - wireMargin, y: level(from) },
    { x: goesRight ? to.left - wireMargin : to.right + wireMargin, y: level(to) },
  ];
}

/**
 * @param {Course} course
 * @returns {SVGElement[]}
 */
function arrowAlong({ start, end, isReply }) {
  const turn = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  return [
    svgElement("path", {
      d: `M${start.x} ${start.y}L${end.x} ${end.y}`,
      class: isReply ? "wire reply" : "wire",
    }),
    svgElement("path", {
      d: "M1 0l-9 -4.5v9z",
      transform: `translate(${end.x} ${end.y}) rotate(${turn})`,
    }),
  ];
}

/** The wires of one lane, and the packets on them. */
class Traffic {
  /** @param {HTMLElement} stage */
  constructor(stage) {
    this.stage = stage;
    this.layer = one(".traffic", HTMLElement, stage);
    this.boxes = new Map(
      all("[data-box]", HTMLElement, stage).map((box) => [Number(box.dataset.box), box]),
    );
    this.wires = film.wires.filter(([from]) => this.boxes.has(from));
    // Losses first, since the first to claim a spot keeps it.
    this.hops = film.hops
      .filter(([from]) => this.boxes.has(from))
      .sort((a, b) => Number(a[5] === null) - Number(b[5] === null));
    /** @type {Map<string, Course>} */
    this.courses = new Map();
  }

  /**
   * @param {number} number
   * @returns {DOMRect} within the stage
   */
  boxOf(number) {
    const origin = this.stage.getBoundingClientRect();
    const box = this.boxes.get(number)?.getBoundingClientRect() ?? origin;
    return new DOMRect(box.x - origin.x, box.y - origin.y, box.width, box.height);
  }

  drawWires() {
    const isUpright = getComputedStyle(this.stage).flexDirection === "column";
    for (const [from, to] of this.wires) {
      const isPaired = this.wires.some(([start, end]) => start === to && end === from);
      const isReply = from > to;
      const shift = isPaired ? wireSpread * (isReply ? 1 : -1) : 0;
      const [start, end] = endsBetween(this.boxOf(from), this.boxOf(to), isUpright, shift);
      this.courses.set(`${from} ${to}`, { start, end, isReply });
    }
    one(".wires", SVGElement, this.stage).replaceChildren(
      ...[...this.courses.values()].flatMap(arrowAlong),
    );
  }

  /** @param {number} position */
  show(position) {
    /** @type {{ course: Course, along: number }[]} */
    const taken = [];
    const packets = [];
    for (const [from, to, leaves, ends, piece, lostPiece] of this.hops) {
      const gone = lostPiece === null ? ends : Math.min(ends + lossLingers, filmLength);
      if (position < leaves || position >= gone) continue;
      const course = this.courses.get(`${from} ${to}`);
      if (!course) continue;
      const { start, end } = course;
      const isLost = lostPiece !== null && position >= ends;
      let part = isLost ? 1 : (position - leaves) / (ends - leaves);
      if (lostPiece !== null) part /= 2;
      if (reducedMotion.matches) part = 0.5;
      const length = Math.hypot(end.x - start.x, end.y - start.y);
      const along = packetSize / 2 + part * (length - packetSize);
      const others = taken.filter((other) => other.course === course);
      if (others.some((other) => Math.abs(other.along - along) < packetSize)) continue;
      taken.push({ course, along });

      const packet = copyOf(isLost ? lostPiece : piece);
      packet.classList.toggle("reply", course.isReply);
      packet.classList.toggle("unnamed", others.length > 0);
      packet.style.left = `${start.x + ((end.x - start.x) * along) / length}px`;
      packet.style.top = `${start.y + ((end.y - start.y) * along) / length}px`;
      packets.push(packet);
    }
    this.layer.replaceChildren(...packets);
  }
}

export const traffic = all(".stage", HTMLElement).map((stage) => new Traffic(stage));
