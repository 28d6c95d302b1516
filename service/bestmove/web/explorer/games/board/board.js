// Shows a position, and turns the cells that are selected into one of the server's legal moves.

import { ignoreSecondClick, releaseClick, setWaiting } from "../../shell/clicks.js";
import { byId, classes, html, setAttributes, setIdle } from "../../shell/dom.js";
import { roveWithArrows, setTabStop } from "../../shell/roving.js";
import { badge } from "../verdicts.js";
import { Frame } from "./frame.js";
import { Layout } from "./layout.js";
import { afterSteps, isInSteps, pathsOf, stepsIn } from "./paths.js";
import { drawArrow, drawPosition } from "./picture.js";
import { drawPiece, pieceOf, strengthOf } from "./pieces.js";

/**
 * @import { BoardAnswer, MoveValue, PositionAnswer } from "../../answers.d.ts"
 * @import { Spot } from "./layout.js"
 * @import { Path } from "./paths.js"
 */

const WIDEST_WITH_VALUES = 9;

export class Board {
  #holder = byId("board", HTMLElement);
  #choices = byId("choices", HTMLElement);
  #onMove;
  /**
   * Without a board, it is text and the moves are buttons.
   * @type {PositionAnswer | null}
   */
  #position = null;
  #isTurned = false;
  /**
   * Those of the moves that the reader may play now.
   * @type {Path[]}
   */
  #paths = [];
  /** @type {Frame | null} */
  #frame = null;
  #shape = "";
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
   * @param {PositionAnswer | null} position
   * @param {boolean} takesMoves
   */
  show(position, takesMoves = false, isTurned = false) {
    [this.#position, this.#isTurned, this.#values] = [position, isTurned, []];
    this.#paths = position && takesMoves ? pathsOf(position.board, position.legal_moves) : [];
    this.#setSelection(this.#pathsThrough(this.#selected).length ? this.#selected : []);
    this.setWaiting(false);
    releaseClick((old) => this.#frame?.buttons.get(old.getAttribute("data-cell") ?? ""));
  }

  /** @param {boolean} isTurned */
  turn(isTurned) {
    this.#isTurned = isTurned;
    this.#setSelection(this.#selected);
  }

  /** Takes no more moves until the next position is shown. */
  freeze() {
    [this.#paths, this.#values] = [[], []];
    this.#setSelection([]);
  }

  /** @param {boolean} isWaiting For a new board, which then gets the click. */
  setWaiting(isWaiting) {
    setWaiting(this.#holder, isWaiting);
  }

  /** @param {MoveValue[]} values Best first. */
  showValues(values) {
    this.#values = values;
    if (this.#position?.board) this.#draw(this.#position, this.#position.board);
  }

  /** @param {string[]} targets */
  #setSelection(targets) {
    const position = this.#position;
    this.#selected = targets;
    if (position?.board) {
      this.#draw(position, position.board);
    } else {
      this.#frame = null;
      this.#holder.replaceChildren(position ? html("pre", {}, position.position) : "");
    }
    this.#drawChoices();
  }

  /** @param {string[]} first The targets that they begin with. */
  #pathsThrough(first) {
    return this.#paths.filter(({ targets }) => first.every((name, i) => targets[i] === name));
  }

  /**
   * @param {string} name
   * @param {MouseEvent} click
   */
  #select(name, click) {
    const [now, before] = [this.#selected, this.#selected.slice(0, -1)];
    // A cell that does not continue the move takes its last cell back, or stands in for some.
    const others =
      name === now.at(-1) ? [before] : [[...before, name], [name], now.length > 1 ? now : []];
    const targets =
      [[...now, name], ...others].find((each) => this.#pathsThrough(each).length) ?? [];
    const paths = targets.length ? this.#pathsThrough(targets) : [];
    if (!paths.some((path) => path.targets[targets.length] === name)) ignoreSecondClick(click);
    const isDone = (/** @type {Path} */ path) =>
      path.move === paths[0].move && path.targets.length === targets.length;
    if (paths.length && paths.every(isDone)) return this.#onMove(paths[0].move);
    this.#setSelection(targets);
    if (targets.length) this.#choices.querySelector("button")?.focus();
  }

  /**
   * @param {PositionAnswer} position
   * @param {BoardAnswer} board
   */
  #draw(position, board) {
    const layout = new Layout(afterSteps(board, this.#selected), this.#isTurned);
    const [frame, targets] = [this.#frameFor(layout), layout.targets()];
    const ahead = Map.groupBy(
      this.#pathsThrough(this.#selected),
      (path) => path.targets[this.#selected.length],
    );
    const marks = this.#marks(position, layout, [...ahead.keys()]);
    const isCramped = Math.max(layout.width, layout.height) > WIDEST_WITH_VALUES;
    const listed = isCramped ? this.#values.slice(0, 1) : this.#values;
    for (const [name, button] of frame.buttons) {
      const spots = targets.get(name) ?? [];
      const isEmpty = spots.every(({ cell }) => !cell.side);
      // A cell has the value of the move that it ends, or that puts a new piece on it.
      const isAbout = (/** @type {Path} */ { targets: { length } }) =>
        length === this.#selected.length + 1 || (isEmpty && this.#selected.length === 0);
      const ends = ahead.get(name)?.filter(isAbout);
      const value = listed.find(({ move }) => ends?.some((path) => path.move === move));
      const has = (/** @type {string[]} */ names) =>
        spots.some((spot) => names.includes(spot.name));
      const [worth, best] = [value && badge(value), value && value === this.#values[0]];
      const said = classes({
        selected: has(marks.selected),
        "last move": has(marks.last),
        "in check": has(marks.check),
        "in the winning line": has(marks.winning),
        best,
      });
      setAttributes(button, {
        "data-marks": classes({ playable: ahead.has(name), best }),
        "aria-label": [describe(layout.board, name, spots), worth, said].filter(Boolean).join(", "),
      });
      setIdle(button, !ahead.has(name) && !has(marks.selected));
      button.replaceChildren(worth ? html("span", { class: "badge" }, isCramped ? "" : worth) : "");
    }
    const best = this.#selected.length ? [] : (board.moves[this.#values[0]?.move] ?? []);
    const arrows = (isInSteps(board) ? stepsIn(best) : [travelled(board, best)]).map((names) =>
      layout.spotsOf(names),
    );
    frame.draw(layout, drawPosition(layout, marks), ...arrows.flatMap(drawArrow));
  }

  /**
   * @param {PositionAnswer} position
   * @param {Layout} layout
   * @param {string[]} next The targets that can be selected now.
   */
  #marks({ in_check, to_move, winning_line = [] }, { board }, next) {
    const { cells, look, note, last_move } = board;
    const names = Object.keys(cells);
    const selected = isInSteps(board)
      ? stepsIn(this.#selected).find((step) => step.length < 2)
      : this.#selected;
    const open = look === "rack" ? [] : next.filter((name) => name in cells);
    const isEmpty = (/** @type {string} */ name) => !cells[name].side && !cells[name].count;
    const [empty, own] = [open.filter(isEmpty), open.filter((name) => !isEmpty(name))];
    const isAnywhere = empty.length === names.filter(isEmpty).length;
    const isKing = (/** @type {string} */ name) =>
      cells[name].piece === "king" && cells[name].side === to_move;
    return {
      last: last_move,
      winning: winning_line,
      check: in_check ? names.filter(isKing) : [],
      // A game says something where the mover's choice is not the usual one.
      movable: !selected?.length && (note || look === "pits" || isInSteps(board)) ? own : [],
      selected: selected ?? [],
      target: selected?.length ? open : isAnywhere ? [] : empty,
    };
  }

  /**
   * The buttons outlive a position, so that the focus stays where it is.
   * @param {Layout} layout
   */
  #frameFor(layout) {
    const places = [...layout.spots.values()].map(({ name, x, y }) => [name, x, y]);
    const shape = String([layout.board.look, places]);
    if (!this.#frame || shape !== this.#shape) {
      this.#shape = shape;
      this.#frame = new Frame(layout, (name, click) => this.#select(name, click));
      this.#holder.replaceChildren(this.#frame.element);
    }
    return this.#frame;
  }

  /** Buttons for the moves that cells cannot tell apart: a promotion, a pass, a game with no board. */
  #drawChoices() {
    const done = this.#pathsThrough(this.#selected).filter(
      ({ targets }) => targets.length === this.#selected.length,
    );
    const moves = [...new Set(done.map(({ move }) => move))];
    const promotions = this.#position?.board?.promotions ?? {};
    moves.sort((one, other) => strengthOf(promotions[other]) - strengthOf(promotions[one]));
    this.#choiceHadFocus ||= this.#choices.contains(document.activeElement);
    this.#choices.replaceChildren(...moves.map((move) => this.#choiceButton(move, moves.length)));
    setTabStop(this.#choices);
    const heir =
      this.#choices.querySelector("button") ?? this.#holder.querySelector("[tabindex='0']");
    if (!this.#choiceHadFocus || !(heir instanceof HTMLElement) || !this.#paths.length) return;
    this.#choiceHadFocus = false;
    if (document.activeElement === document.body) heir.focus({ preventScroll: true });
  }

  /**
   * @param {string} move
   * @param {number} count Of the buttons.
   */
  #choiceButton(move, count) {
    const { board, to_move: side = "" } = this.#position ?? {};
    const shape = board?.promotions[move];
    const content = shape ? [drawPiece(pieceOf(side, shape, board)), shape] : [move];
    const emphasis = board && !shape && count <= 2 ? "primary" : null;
    const button = html("button", { type: "button", class: emphasis }, ...content);
    button.addEventListener("click", (event) => {
      ignoreSecondClick(event);
      this.#onMove(move);
    });
    return button;
  }
}

/**
 * The cells over which a move's piece goes, without the pieces that it takes afterwards.
 * @param {BoardAnswer} board
 * @param {string[]} touched
 */
function travelled({ cells }, touched) {
  const isTaken = (/** @type {string} */ name) => Boolean(cells[name].side);
  if (touched.length === 0 || !isTaken(touched[0])) return [];
  return touched.filter((name, index) => index < 2 || !isTaken(name) || name === touched[0]);
}

/**
 * What a screen reader says of a target.
 * @param {BoardAnswer} board
 * @param {string} name
 * @param {Spot[]} spots
 */
function describe(board, name, spots) {
  const [{ label, count }] = spots.map(({ cell }) => cell);
  const pieces = spots.flatMap(({ cell: { side, piece } }) =>
    side && count !== 0 ? pieceOf(side, piece, board).name : [],
  );
  if (board.look === "pits") return `${name}, holds ${count ?? 0}`;
  if (board.look === "rack") {
    return `Column ${name}, ${pieces.length ? `${pieces.reverse().join(" ")} from the bottom` : "empty"}`;
  }
  return `${label || name}, ${pieces.length ? [count ?? [], pieces].flat().join(" ") : "empty"}`;
}
