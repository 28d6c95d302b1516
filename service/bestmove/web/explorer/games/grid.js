// A board's cells as buttons: one tab stop, with the arrow keys moving among them.

import { html, svg } from "../shell/dom.js";

/** @import { Cell } from "./cells.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid {
  /** @type {Map<string, HTMLButtonElement>} */
  buttons = new Map();
  element;
  /** Whether the rulers give each cell's name. */
  hasRulers;
  #names;
  #overlay;

  /**
   * @param {string} look
   * @param {Cell[][]} rows As they are seen, from the top left.
   * @param {(name: string) => void} onSelect
   */
  constructor(look, rows, onSelect) {
    const [width, height] = [rows[0].length, rows.length];
    this.#names = rows.map((row) => row.map((cell) => cell.name));
    this.#overlay = svg("svg", { class: "overlay", viewBox: `0 0 ${width} ${height}` });
    this.#overlay.ariaHidden = "true";
    const cells = this.#names.flatMap((names, row) =>
      names.map((name, column) => this.#makeCell(name, row, column, onSelect)),
    );
    const edges = rulers(look, this.#names);
    this.hasRulers = edges.length > 0;
    this.element = html(
      "div",
      { class: `frame ${look}` },
      html("div", { class: "cells" }, ...cells, this.#overlay),
      ...edges,
    );
    this.element.style.setProperty("--columns", String(width));
    this.element.style.setProperty("--rows", String(Math.max(height, rows[0][0].pieces.length)));
    this.#makeTabStop([...this.buttons.values()][0]);
  }

  /**
   * Draws an arrow through these cells, if there are two or more.
   * @param {string[]} path
   */
  showArrow(path) {
    this.#overlay.replaceChildren();
    if (path.length < 2) return;
    const points = path.map((name) => this.#centre(name));
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const angle = Math.atan2(y - fromY, x - fromX);
    const shaft = [...points.slice(0, -1), [x - 0.3 * Math.cos(angle), y - 0.3 * Math.sin(angle)]];
    const transform = `translate(${x} ${y}) rotate(${(angle * 180) / Math.PI})`;
    this.#overlay.append(
      svg("polyline", { points: shaft.join(" ") }),
      svg("path", { d: "M0 0l-.38 -.22v.44z", transform }),
    );
  }

  /** @param {string} name */
  #centre(name) {
    const row = this.#names.findIndex((names) => names.includes(name));
    return [this.#names[row].indexOf(name) + 0.5, row + 0.5];
  }

  /**
   * @param {string} name
   * @param {number} row
   * @param {number} column
   * @param {(name: string) => void} onSelect
   */
  #makeCell(name, row, column, onSelect) {
    if (!name) return html("div", { class: "cell" });
    const shade = (row + column) % 2 ? "cell odd" : "cell";
    const button = html("button", { type: "button", class: shade, "data-cell": name });
    button.addEventListener("click", () => onSelect(name));
    button.addEventListener("focus", () => this.#makeTabStop(button));
    button.addEventListener("keydown", (event) => {
      if (!Object.hasOwn(ARROWS, event.key) || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#neighbour(row, column, ARROWS[event.key])?.focus();
    });
    this.buttons.set(name, button);
    return button;
  }

  /**
   * Where only the dark squares are cells, the neighbour is one square further, or to the side.
   * @param {number} row
   * @param {number} column
   * @param {[number, number]} direction
   */
  #neighbour(row, column, [down, right]) {
    const names = this.#names[row + down] ?? [];
    const columns = right ? [column + right, column + 2 * right] : [column, column ^ 1];
    return this.buttons.get(columns.map((each) => names[each]).find(Boolean) ?? "");
  }

  /** @param {HTMLButtonElement} stop */
  #makeTabStop(stop) {
    for (const button of this.buttons.values()) button.tabIndex = button === stop ? 0 : -1;
  }
}

/**
 * The coordinates along the board's edges, if the cells' names are made of them.
 * @param {string} look
 * @param {string[][]} names
 */
function rulers(look, names) {
  /** @type {(side: string, labels: string[]) => HTMLElement} */
  const ruler = (side, labels) => {
    const marks = labels.map((label) => html("span", {}, label));
    return html("div", { class: `ruler ${side}`, "aria-hidden": "true" }, ...marks);
  };
  if (look === "rack") return [ruler("files", names[0])];
  const files = names[0].map((name) => name.slice(0, 1));
  const ranks = names.map((row) => row[0].slice(1));
  const fits = names.every((row, y) => row.every((name, x) => name === files[x] + ranks[y]));
  return fits ? [ruler("files", files), ruler("ranks", ranks)] : [];
}
