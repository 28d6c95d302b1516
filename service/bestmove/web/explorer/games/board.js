// Draws a position, and turns the cells that are selected into one of the server's legal moves.

import { ignoreSecondClick, releaseClick, setWaiting } from "../shell/clicks.js";
import { byId, classes, html, setAttributes, setIdle } from "../shell/dom.js";
import { roveWithArrows, setTabStop } from "../shell/roving.js";
import { Grid } from "./grid.js";
import { drawPiece } from "./pieces.js";
import { badge } from "./verdicts.js";

/**
 * @import { MoveValue, PositionAnswer } from "../answers.d.ts"
 * @import { Cell, Design } from "./designs.js"
 *
 * @typedef {object} Scene
 * @property {Design | undefined} design Without one, the position is text and the moves are buttons.
 * @property {PositionAnswer} position
 * @property {boolean} turned
 * @property {string[]} moves Those that the reader may play now.
 * @property {string | undefined} last The move that led here.
 */

const WIDEST_WITH_VALUES = 9;

export class Board {
  #holder = byId("board", HTMLElement);
  #choices = byId("choices", HTMLElement);
  #onMove;
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Grid | null} */
  #grid = null;
  #layout = "";
  /** @type {string[]} */
  #selected = [];
  /** @type {MoveValue[]} */
  #values = [];
  #choiceHadFocus = false;

  /** @param {(move: string) => void} onMove */
  constructor(onMove) {
    this.#onMove = onMove;
    roveWithArrows(this.#choices);
    this.#holder.parentElement?.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.#setSelection([]);
    });
  }

  /**
   * A piece stays selected for as long as it has a move.
   * @param {Scene | null} scene
   */
  show(scene) {
    this.#scene = scene;
    this.#values = [];
    this.#setSelection(this.#movesThrough(this.#selected).length ? this.#selected : []);
    this.setWaiting(false);
    releaseClick((old) => this.#grid?.buttons.get(old.getAttribute("data-cell") ?? ""));
  }

  /** Takes no more moves until the next position is shown. */
  freeze() {
    if (this.#scene) this.#scene = { ...this.#scene, moves: [] };
    this.#values = [];
    this.#setSelection([]);
  }

  /** @param {boolean} isWaiting For a new board, which then gets the click. */
  setWaiting(isWaiting) {
    setWaiting(this.#holder, isWaiting);
  }

  /** @param {MoveValue[]} values Best first. */
  showValues(values) {
    this.#values = values;
    if (this.#scene?.design) this.#drawCells(this.#scene, this.#scene.design);
  }

  /** @param {string[]} cells */
  #setSelection(cells) {
    const scene = this.#scene;
    this.#selected = cells;
    if (scene?.design) {
      this.#drawCells(scene, scene.design);
    } else {
      this.#layout = "";
      this.#grid = null;
      this.#holder.replaceChildren(scene ? html("pre", {}, scene.position.position) : "");
    }
    this.#drawChoices();
  }

  /** @param {string | undefined} move */
  #path(move) {
    return (move && this.#scene?.design?.path(move)) || [];
  }

  /**
   * The moves that begin with these cells.
   * @param {string[]} cells
   */
  #movesThrough(cells) {
    const begins = (/** @type {string[]} */ path) => cells.every((name, i) => path[i] === name);
    return this.#scene?.moves.filter((move) => begins(this.#path(move))) ?? [];
  }

  /** @param {string} name */
  #select(name) {
    if (this.#selected.length > 1 && name === this.#selected.at(-1)) return;
    // A cell that does not continue the move may begin another one.
    const tries = [[...this.#selected, name], ...(name === this.#selected[0] ? [] : [[name]])];
    const cells = tries.find((each) => this.#movesThrough(each).length > 0) ?? [];
    const moves = this.#movesThrough(cells);
    if (cells.length && moves.length === 1 && this.#path(moves[0]).length === cells.length) {
      this.#onMove(moves[0]);
    } else {
      this.#setSelection(cells);
      if (cells.length) this.#choices.querySelector("button")?.focus();
    }
  }

  /**
   * @param {Scene} scene
   * @param {Design} design
   */
  #drawCells(scene, design) {
    const read = design.read(scene.position.position);
    const rows = scene.turned ? read.map((row) => row.toReversed()).reverse() : read;
    const grid = this.#gridFor(design, rows);
    const open = this.#movesThrough(this.#selected);
    const next = new Set(open.map((move) => this.#path(move)[this.#selected.length]));
    const last = this.#path(scene.last);
    const best = this.#selected.length ? [] : this.#path(this.#values[0]?.move);
    const isCramped = Math.max(rows.length, rows[0].length) > WIDEST_WITH_VALUES;
    const listed = isCramped ? this.#values.slice(0, 1) : this.#values;
    const values = new Map(listed.map((value) => [this.#path(value.move).join(), value]));
    const { in_check, to_move, winning_line = [] } = scene.position;
    const kingInCheck = in_check && `${to_move} king`;
    for (const cell of rows.flat()) {
      const button = grid.buttons.get(cell.name);
      const value = values.get([...this.#selected, cell.name].join());
      const marks = {
        selected: this.#selected.includes(cell.name),
        playable: next.has(cell.name),
        target: next.has(cell.name) && (this.#selected.length > 0 || cell.pieces.length === 0),
        last: last.includes(cell.name),
        best: value !== undefined && value === this.#values[0],
        check: cell.label === `${cell.name}, ${kingInCheck}`,
      };
      const shows = { name: design.names === "cells", value: !isCramped, winning: winning_line };
      if (button) drawCell(button, cell, marks, value, shows);
    }
    grid.showArrow(best);
  }

  /**
   * The buttons outlive a position, so that the focus stays where it is.
   * @param {Design} design
   * @param {Cell[][]} rows
   */
  #gridFor(design, rows) {
    const depth = design.names === "columns" && rows[0][0].pieces.length;
    const layout = [design.title, depth, ...rows.flat().map((cell) => cell.name)].join();
    if (!this.#grid || layout !== this.#layout) {
      this.#layout = layout;
      this.#grid = new Grid(design, rows, (name) => this.#select(name));
      this.#holder.replaceChildren(this.#grid.element);
    }
    return this.#grid;
  }

  /** Buttons for the moves that cells cannot tell apart: a promotion, a pass, a game with no board. */
  #drawChoices() {
    const moves = this.#movesThrough(this.#selected).filter(
      (move) => this.#path(move).length === this.#selected.length,
    );
    const rank = this.#scene?.design?.rank;
    if (rank) moves.sort((one, other) => rank(one) - rank(other));
    this.#choiceHadFocus ||= this.#choices.contains(document.activeElement);
    this.#choices.replaceChildren(...moves.map((move) => this.#choiceButton(move)));
    setTabStop(this.#choices);
    const heir =
      this.#choices.querySelector("button") ?? this.#holder.querySelector("[tabindex='0']");
    if (!this.#choiceHadFocus || !(heir instanceof HTMLElement)) return;
    this.#choiceHadFocus = false;
    if (document.activeElement === document.body) heir.focus({ preventScroll: true });
  }

  /** @param {string} move */
  #choiceButton(move) {
    const piece = this.#scene?.design?.choice?.(move, this.#scene.position.to_move);
    const content = piece ? [drawPiece(piece), piece.shape] : [move];
    const emphasis = this.#scene?.design && !piece ? "primary" : null;
    const button = html("button", { type: "button", class: emphasis }, ...content);
    button.addEventListener("click", (event) => {
      ignoreSecondClick(event);
      this.#onMove(move);
    });
    return button;
  }
}

/**
 * @param {HTMLButtonElement} button
 * @param {Cell} cell
 * @param {Record<"selected" | "playable" | "target" | "last" | "best" | "check", boolean>} marks
 * @param {MoveValue | undefined} value
 * @param {{name: boolean, value: boolean, winning: string[]}} shows What is put on the cell.
 */
function drawCell(button, cell, marks, value, shows) {
  const worth = value && badge(value);
  const pieces = cell.pieces.map((piece) => drawPiece(piece));
  const winners = pieces.filter((_, i) => shows.winning.includes(cell.squares?.[i] ?? cell.name));
  for (const piece of winners) piece.classList.add("winning");
  const { selected, last, best, check } = marks;
  const said = classes({
    selected,
    "last move": last,
    "in check": check,
    "in the winning line": winners.length,
    best,
  });
  setAttributes(button, {
    "data-marks": classes(marks),
    "aria-label": [cell.label, worth, said].filter(Boolean).join(", "),
  });
  setIdle(button, !marks.playable && !marks.selected);
  button.replaceChildren(
    ...pieces,
    shows.name ? html("span", { class: "name" }, cell.name) : "",
    worth ? html("span", { class: "badge" }, shows.value ? worth : "") : "",
  );
}
