// Draws a position, and turns the cells that are selected into one of the server's legal moves.

import { ignoreSecondClick, releaseClick, setWaiting } from "../shell/clicks.js";
import { byId, classes, html, setAttributes, setIdle } from "../shell/dom.js";
import { roveWithArrows, setTabStop } from "../shell/roving.js";
import { lookOf, targetNames, targetsOf } from "./cells.js";
import { Grid } from "./grid.js";
import { drawPiece, pieceOf, strengthOf } from "./pieces.js";
import { badge } from "./verdicts.js";

/**
 * @import { BoardAnswer, MoveValue, PositionAnswer } from "../answers.d.ts"
 * @import { Cell } from "./cells.js"
 *
 * @typedef {object} Scene
 * @property {PositionAnswer} position Without a board, it is text and the moves are buttons.
 * @property {boolean} turned
 * @property {string[]} moves Those that the reader may play now.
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
    if (this.#scene?.position.board) this.#drawCells(this.#scene, this.#scene.position.board);
  }

  /** @param {string[]} cells */
  #setSelection(cells) {
    const scene = this.#scene;
    this.#selected = cells;
    if (scene?.position.board) {
      this.#drawCells(scene, scene.position.board);
    } else {
      this.#layout = "";
      this.#grid = null;
      this.#holder.replaceChildren(scene ? html("pre", {}, scene.position.position) : "");
    }
    this.#drawChoices();
  }

  /** @param {string | undefined} move */
  #path(move) {
    const board = this.#scene?.position.board;
    return board && move ? targetNames(board, board.moves[move] ?? []) : [];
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
   * @param {BoardAnswer} board
   */
  #drawCells(scene, board) {
    const read = targetsOf(board);
    const rows = scene.turned ? read.map((row) => row.toReversed()).reverse() : read;
    const grid = this.#gridFor(lookOf(board), rows);
    const open = this.#movesThrough(this.#selected);
    const next = new Set(open.map((move) => this.#path(move)[this.#selected.length]));
    const last = targetNames(board, board.last_move);
    const best = this.#selected.length ? [] : this.#path(this.#values[0]?.move);
    const isCramped = Math.max(rows.length, rows[0].length) > WIDEST_WITH_VALUES;
    const listed = isCramped ? this.#values.slice(0, 1) : this.#values;
    const values = new Map(listed.map((value) => [this.#path(value.move).join(), value]));
    const { in_check, to_move, winning_line = [] } = scene.position;
    const kingInCheck = in_check && pieceOf(to_move, "king", board).name;
    for (const cell of rows.flat()) {
      const button = grid.buttons.get(cell.name);
      const value = values.get([...this.#selected, cell.name].join());
      const marks = {
        selected: this.#selected.includes(cell.name),
        playable: next.has(cell.name),
        target: next.has(cell.name) && (this.#selected.length > 0 || cell.pieces.length === 0),
        last: last.includes(cell.name),
        best: value !== undefined && value === this.#values[0],
        check: cell.pieces.some(({ name }) => name === kingInCheck),
      };
      const shows = { name: !grid.hasRulers, value: !isCramped, winning: winning_line };
      if (button) drawCell(button, cell, marks, value, shows);
    }
    grid.showArrow(best);
  }

  /**
   * The buttons outlive a position, so that the focus stays where it is.
   * @param {string} look
   * @param {Cell[][]} rows
   */
  #gridFor(look, rows) {
    const depth = look === "rack" && rows[0][0].pieces.length;
    const layout = [look, depth, ...rows.flat().map((cell) => cell.name)].join();
    if (!this.#grid || layout !== this.#layout) {
      this.#layout = layout;
      this.#grid = new Grid(look, rows, (name) => this.#select(name));
      this.#holder.replaceChildren(this.#grid.element);
    }
    return this.#grid;
  }

  /** Buttons for the moves that cells cannot tell apart: a promotion, a pass, a game with no board. */
  #drawChoices() {
    const moves = this.#movesThrough(this.#selected).filter(
      (move) => this.#path(move).length === this.#selected.length,
    );
    const promotions = this.#scene?.position.board?.promotions ?? {};
    moves.sort((one, other) => strengthOf(promotions[other]) - strengthOf(promotions[one]));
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
    const { board, to_move: side = "" } = this.#scene?.position ?? {};
    const shape = board?.promotions[move];
    const content = shape ? [drawPiece(pieceOf(side, shape, board)), shape] : [move];
    const emphasis = board && !shape ? "primary" : null;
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
