// The moves so far, and the buttons and keys that step through them.

import { byId, classes, html, isClaimed, onClick, setAttributes, setIdle } from "../shell/dom.js";
import { roveWithArrows, setTabStop } from "../shell/roving.js";
import { JUDGEMENTS } from "./verdicts.js";

/**
 * @import { ReviewedMove } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

export class MoveList {
  #list = byId("history", HTMLElement);
  #backward;
  #forward;
  #shown = "";

  /** @param {(to: (ply: number) => number) => void} onStep Told how to change the ply. */
  constructor(onStep) {
    /** @type {Record<string, (ply: number) => number>} */
    const steps = {
      Home: () => 0,
      ArrowLeft: (ply) => ply - 1,
      ArrowRight: (ply) => ply + 1,
      End: () => Infinity,
    };
    /** @type {(id: string, key: string) => HTMLButtonElement} */
    const button = (id, key) => onClick(id, () => onStep(steps[key]));
    this.#backward = [button("move-first", "Home"), button("move-back", "ArrowLeft")];
    this.#forward = [button("move-last", "End"), button("move-forward", "ArrowRight")];
    document.addEventListener("keydown", (event) => {
      const isShowing = byId("board", HTMLElement).offsetParent !== null;
      if (!isShowing || isClaimed(event) || !Object.hasOwn(steps, event.key)) return;
      event.preventDefault();
      onStep(steps[event.key]);
    });
    roveWithArrows(this.#list, (move) => move.click());
    this.#list.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) onStep(() => Number(target.value));
    });
  }

  /**
   * @param {Match} match
   * @param {ReviewedMove[]} reviewed
   */
  show(match, reviewed) {
    const { history, numbers, fork } = match;
    const judgements = new Map(reviewed.map(({ ply, judgement }) => [ply - 1, judgement]));
    const turns = numbers.filter(Boolean);
    // Where the sides take turns, the second's moves need no number.
    const alternates = turns.every((number, index) => number !== turns[index - 1]);
    const moves = history.map(({ move_text }, index) => {
      const [number, last] = [numbers[index], numbers.slice(0, index).findLast(Boolean)];
      const isImplied = number === last || (alternates && last && number.endsWith("…"));
      const judgement = index < fork ? judgements.get(index) : null;
      return { number, isImplied, text: move_text, judgement, isAside: index >= fork };
    });
    // The buttons outlive a step, so that the focus stays where it is.
    if (JSON.stringify(moves) !== this.#shown) this.#list.replaceChildren(...moves.map(makeItem));
    this.#shown = JSON.stringify(moves);
    this.showPlace(match);
  }

  /** @param {Match} match */
  showPlace({ ply, behind }) {
    const buttons = [...this.#list.querySelectorAll("button")];
    const current = buttons[ply - 1];
    for (const button of buttons) {
      setAttributes(button, { "aria-current": button === current ? "step" : null });
    }
    setTabStop(this.#list, current);
    this.#list.scrollTop = (current?.offsetTop ?? 0) - this.#list.clientHeight / 2;
    for (const button of this.#backward) setIdle(button, ply === 0);
    for (const button of this.#forward) setIdle(button, behind === 0);
  }
}

/**
 * @param {{number: string, isImplied: unknown, text: string, isAside: boolean,
 *   judgement?: ReviewedMove["judgement"]}} move A roll has no number.
 * @param {number} index
 */
function makeItem({ number, isImplied, text, judgement, isAside }, index) {
  const label = `${number || "Roll"} ${text}${judgement ? `, ${judgement}` : ""}`;
  const attributes = { type: "button", value: index + 1, class: judgement, "aria-label": label };
  const button = html("button", attributes, text + (judgement ? JUDGEMENTS[judgement].mark : ""));
  const kind = classes({ roll: !number, aside: isAside });
  return html("li", { class: kind, "data-number": (!isImplied && number) || null }, button);
}
