// What a search found: each move's value, the expected line, and the work that it took.

import { ignoreSecondClick } from "../shell/clicks.js";
import { byId, figure, html } from "../shell/dom.js";
import { counted, showCount } from "../shell/numbers.js";
import { roveWithArrows, setTabStop } from "../shell/roving.js";
import { verdict, worth } from "./verdicts.js";

/**
 * @import { MoveValue, SearchAnswer } from "../answers.d.ts"
 * @import { Match } from "./match.js"
 */

const panel = byId("analysis", HTMLElement);
roveWithArrows(panel);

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
 * @param {SearchAnswer} answer It lists every move.
 * @param {Match} match
 * @param {(move: string) => void} onMove
 */
export function showAnalysis(answer, match, onMove) {
  const figures = html(
    "dl",
    { class: "figures" },
    figure("Best move", answer.best_move_text ?? "none"),
    figure(`Value for ${match.nameOf(answer.to_move)}`, worth(answer, match)),
    figure("Depth", showCount(answer.stats.depth)),
    figure("Comparisons", showCount(answer.comparisons.with_pruning)),
  );
  const moves = answer.pv_text.flatMap((move) => [html("span", {}, move), " "]);
  const line = html("span", { class: "line" }, ...moves);
  panel.replaceChildren(
    figures,
    html("p", {}, html("strong", {}, `${verdict(answer)}.`), " The expected line is ", line),
    moveTable(answer.moves ?? [], match, onMove),
    html("p", { class: "hint effort" }, effortOf(answer)),
    html("p", { class: "hint" }, match.game.value),
  );
  setTabStop(panel);
  if (hadFocus && document.activeElement === document.body) panel.querySelector("button")?.focus();
}

/** @param {SearchAnswer} answer */
function effortOf({ stats }) {
  const time = stats.time_ms < 1 ? "under 1" : showCount(Math.round(stats.time_ms));
  const looked = stats.lookups ? `, with ${counted(stats.lookups, "position")} looked up` : "";
  return `Valuing every move took ${counted(stats.nodes, "node")} in ${time} ms${looked}.`;
}

/**
 * Adds the textbook's counts to the analysis.
 * @param {SearchAnswer} answer Of a search for the best move alone.
 */
export function showEffort({ comparisons: { with_pruning, without_pruning }, stats }) {
  const own = `A search for the best move alone takes ${counted(with_pruning, "comparison")} to depth ${stats.depth}.`;
  const plain =
    without_pruning === null
      ? "To count plain minimax too, set a small depth limit."
      : `Plain minimax needs ${counted(without_pruning, "comparison")}.`;
  panel.querySelector(".effort")?.append(` ${own} ${plain}`);
}

/**
 * The analysis in a line.
 * @param {Match} match
 * @param {SearchAnswer} answer
 */
export function summarise(match, answer) {
  const work = counted(answer.comparisons.with_pruning, "comparison");
  return `Best move ${answer.best_move_text}, value ${worth(answer, match)}, ${work}.`;
}

/**
 * @param {MoveValue[]} moves
 * @param {Match} match
 * @param {(move: string) => void} onMove
 */
function moveTable(moves, match, onMove) {
  const titles = ["Move", "Value", "Result", "Then"];
  const rows = moves.map((move) => {
    const label = `Play ${move.move_text}`;
    const play = html("button", { type: "button", "aria-label": label }, move.move_text);
    play.addEventListener("click", (click) => {
      ignoreSecondClick(click);
      onMove(move.move);
    });
    const then = move.pv_text.slice(1).join(" ");
    return html(
      "tr",
      {},
      html("th", { scope: "row" }, play),
      html("td", {}, worth(move, match)),
      html("td", { class: move.outcome ?? "unproven" }, verdict(move)),
      html("td", { class: "line", title: then }, then),
    );
  });
  const head = html("thead", {}, html("tr", {}, ...titles.map((title) => html("th", {}, title))));
  const table = html("table", { "aria-label": "Every move" }, head, html("tbody", {}, ...rows));
  return html("div", { class: "moves" }, table);
}
