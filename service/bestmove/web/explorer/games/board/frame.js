// A board's picture and labels, under a button for each cell. The buttons are one tab stop, with
// the arrow keys moving among them.

import { html, svg } from "../../shell/dom.js";
import { boxAround } from "./layout.js";
import { drawText } from "./picture.js";

/** @import { Box, Label, Layout } from "./layout.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [0, -1], ArrowDown: [0, 1], ArrowLeft: [-1, 0], ArrowRight: [1, 0] };

export class Frame {
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  element;
  /** @type {Map<HTMLButtonElement, Box>} */
  #boxes = new Map();
  #picture;

  /**
   * @param {Layout} layout
   * @param {(name: string, click: MouseEvent) => void} onSelect
   */
  constructor(layout, onSelect) {
    const view = viewOf(layout);
    const [left, top] = [view.x - view.width / 2, view.y - view.height / 2];
    const viewBox = [left, top, view.width, view.height].join(" ");
    this.#picture = svg("svg", { viewBox, "aria-hidden": "true" });
    this.element = html("div", { class: `frame of-${layout.board.look}` }, this.#picture);
    this.element.style.setProperty("--columns", String(view.width));
    this.element.style.setProperty("--rows", String(view.height));
    for (const [name, spots] of layout.targets()) {
      const box = boxAround(spots);
      const button = this.#makeButton(name, box, onSelect);
      Object.assign(button.style, {
        left: `${(100 * (box.x - box.width / 2 - left)) / view.width}%`,
        top: `${(100 * (box.y - box.height / 2 - top)) / view.height}%`,
        width: `${(100 * box.width) / view.width}%`,
        height: `${(100 * box.height) / view.height}%`,
      });
      this.element.append(button);
    }
    this.#makeTabStop([...this.buttons.values()][0]);
  }

  /**
   * @param {Layout} layout
   * @param {SVGElement[]} parts
   */
  draw(layout, ...parts) {
    const labels = layout
      .labels()
      .map((label) =>
        label.isInside ? drawText(label, 0.2, "name") : drawText(label, layout.textSize, "ruler"),
      );
    this.#picture.replaceChildren(...parts, ...labels);
  }

  /**
   * @param {string} name
   * @param {Box} box
   * @param {(name: string, click: MouseEvent) => void} onSelect
   */
  #makeButton(name, box, onSelect) {
    const button = html("button", { type: "button", class: "cell", "data-cell": name });
    button.addEventListener("click", (click) => onSelect(name, click));
    button.addEventListener("focus", () => this.#makeTabStop(button));
    button.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#neighbour(box, ARROWS[event.key])?.focus();
    });
    this.buttons.set(name, button);
    this.#boxes.set(button, box);
    return button;
  }

  /**
   * Sideways the arrows keep to the row, and otherwise they go to the nearest one.
   * @param {Box} from
   * @param {[number, number]} direction
   */
  #neighbour(from, [right, down]) {
    const ahead = [...this.#boxes].flatMap(([button, { x, y }]) => {
      const along = right * (x - from.x) + down * (y - from.y);
      const aside = right ? 10 * Math.abs(y - from.y) : 0.4 * Math.abs(x - from.x);
      return along > 0.01 ? { button, distance: along + aside } : [];
    });
    return ahead.sort((one, other) => one.distance - other.distance)[0]?.button;
  }

  /** @param {HTMLButtonElement} stop */
  #makeTabStop(stop) {
    for (const button of this.buttons.values()) button.tabIndex = button === stop ? 0 : -1;
  }
}

/**
 * The box that holds the board, its rim and its labels.
 * @param {Layout} layout
 */
function viewOf(layout) {
  const { width, height, rim, textSize } = layout;
  const whole = { x: width / 2, y: height / 2, width: width + 2 * rim, height: height + 2 * rim };
  const around = (/** @type {Label} */ { x, y }) => ({
    x,
    y,
    width: 1.4 * textSize,
    height: 1.4 * textSize,
  });
  return boxAround([
    whole,
    ...layout
      .labels()
      .filter(({ isInside }) => !isInside)
      .map(around),
  ]);
}
