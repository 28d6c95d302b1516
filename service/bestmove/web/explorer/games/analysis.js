// What a search found: each move's value, the expected line, and the work that it took.

import { byId, figure, html } from "../shell/dom.js";
import { counted, showCount } from "../shell/numbers.js";
import { signed, verdict } from "./verdicts.js";

/** @import { MoveValue, SearchAnswer } from "../answers.d.ts" */

const panel = byId("analysis", HTMLElement);

/** Whether a move was played from the list, whose successor should then get the focus. */
let hadFocus = false;

/** @param {string} text */
export function showAnalysisNotice(text) {
  panel.replaceChildren(html("p", { class: "hint" }, text));
}

/** Dims the last position's analysis, which stays in place so that the page does not jump. */
export function markAnalysisStale() {
  hadFocus = panel.querySelector(":focus-visible") !== null;
  for (const child of panel.children) if (child instanceof HTMLElement) child.inert = true;
}

/**
 * @param {SearchAnswer} answer
 * @param {string} mover What the side to move is called.
 * @param {string} unit The game's own description of its values.
 * @param {(move: string) => void} onMove
 */
export function showAnalysis(answer, mover, unit, onMove) {
  const figures = html(
    "dl",
    { class: "figures" },
    figure("Best move", answer.best_move ?? "none"),
    figure(`Value for ${mover}`, signed(answer.value)),
    figure("Depth", showCount(answer.stats.depth)),
    figure("Comparisons", showCount(answer.comparisons.with_pruning)),
  );
  const moves = answer.pv.flatMap((move) => [html("span", {}, move), " "]);
  const line = html("span", { class: "line" }, ...moves);
  panel.replaceChildren(
    figures,
    html("p", {}, html("strong", {}, `${verdict(answer)}.`), " The expected line is ", line),
    html("p", { class: "hint" }, describeWork(answer)),
    moveTable(answer.moves ?? [], onMove),
    html("p", { class: "hint" }, unit),
  );
  if (hadFocus && document.activeElement === document.body) panel.querySelector("button")?.focus();
}

/** @param {SearchAnswer} answer */
function describeWork({ comparisons, stats }) {
  const time = stats.time_ms < 1 ? "under 1" : showCount(Math.round(stats.time_ms));
  const plain =
    comparisons.without_pruning === null
      ? "To count plain minimax too, set a small depth limit."
      : `Plain minimax needs ${counted(comparisons.without_pruning, "comparison")}.`;
  return `${counted(stats.nodes, "node")} in ${time} ms. ${plain}`;
}

/**
 * @param {MoveValue[]} moves
 * @param {(move: string) => void} onMove
 */
function moveTable(moves, onMove) {
  const titles = ["Move", "Value", "Result", "Then"].map((title) => html("th", {}, title));
  const rows = moves.map((move) => {
    const play = html("button", { type: "button", "aria-label": `Play ${move.move}` }, move.move);
    play.addEventListener("click", () => onMove(move.move));
    const then = move.pv.slice(1).join(" ");
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, play),
      html("td", {}, signed(move.value)),
      html("td", { class: move.outcome ?? "unproven" }, verdict(move)),
      html("td", { class: "line", title: then }, then),
    );
  });
  const head = html("thead", {}, html("tr", {}, ...titles));
  const table = html("table", { "aria-label": "Every move" }, head, html("tbody", {}, ...rows));
  return html("div", { class: "moves" }, table);
}
