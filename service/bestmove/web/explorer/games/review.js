// The review of a whole game: each side's accuracy, the graph, and a word on the move shown.

import { fetchJson } from "../shell/api.js";
import { byId, html } from "../shell/dom.js";
import { Job } from "../shell/job.js";
import { drawGraph } from "./graph.js";
import { capitalised } from "./setup.js";
import { JUDGEMENTS, percent } from "./verdicts.js";

/**
 * @import { ReviewAnswer } from "../answers.d.ts"
 * @import { Problem } from "../shell/api.js"
 * @import { Match } from "./match.js"
 */

/** About what a move takes by default. */
const MOVE_MS = 100;

export class Review {
  #section = byId("review", HTMLElement);
  #body = byId("review-body", HTMLElement);
  #note = byId("review-note", HTMLElement);
  #job;
  #onStep;
  /** @type {ReviewAnswer | null} */
  #answer = null;
  /** @type {{match: Match, moves: string[]} | null} */
  #subject = null;

  /**
   * @param {(ply: number) => void} onStep
   * @param {(problem: Problem) => string} reword
   */
  constructor(onStep, reword) {
    this.#onStep = onStep;
    this.#job = new Job(this.#section, (problem) => this.#note.replaceChildren(reword(problem)));
  }

  /**
   * @param {Match} match
   * @param {{depth: unknown, time_ms: unknown}} limits Their time counts only with a depth.
   * @param {() => void} onAnswer
   */
  start(match, { depth, time_ms }, onAnswer) {
    const moveMs = depth ? Number(time_ms) : MOVE_MS;
    const limits = depth ? { depth, time_ms: moveMs } : {};
    const call = match.call("review", { moves: match.moves, ...limits });
    const count = match.moves.length;
    this.#subject = { match, moves: match.moves };
    this.#answer = null;
    this.#section.hidden = false;
    this.#body.replaceChildren();
    this.#note.replaceChildren("Reviewing each move…");
    this.#section.scrollIntoView({ block: "nearest" });
    this.#job.run(async (signal) => {
      this.#job.allow(count * moveMs);
      this.#answer = await fetchJson(call, signal);
      onAnswer();
      this.#section.scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * Shows the review for as long as the match begins with the moves that it is about, and returns
   * those.
   * @param {Match} match
   */
  show(match) {
    const subject = this.#subject;
    if (subject?.match !== match || subject.moves.some((move, i) => move !== match.moves[i])) {
      this.#job.cancel();
      [this.#subject, this.#answer, this.#section.hidden] = [null, null, true];
    }
    if (!this.#answer) return [];
    const { moves } = this.#answer;
    this.#body.replaceChildren(
      ...drawGraph(match, moves, this.#onStep),
      playerTable(match, this.#answer),
    );
    this.#note.replaceChildren(comment(match, this.#answer));
    return moves;
  }
}

/**
 * @param {Match} match
 * @param {ReviewAnswer} answer
 */
function playerTable(match, { players }) {
  const titles = ["Player", "Accuracy", "Inaccuracies", "Mistakes", "Blunders"];
  const rows = Object.entries(players).map(([side, { accuracy, ...counts }]) => {
    const score = accuracy === null ? "n/a" : Math.round(accuracy);
    const cells = [score, counts.inaccuracies, counts.mistakes, counts.blunders];
    const name = html("th", { scope: "row" }, capitalised(match.nameOf(side)));
    return html("tr", {}, name, ...cells.map((cell) => html("td", {}, String(cell))));
  });
  const head = html("thead", {}, html("tr", {}, ...titles.map((title) => html("th", {}, title))));
  return html("table", { class: "players" }, head, html("tbody", {}, ...rows));
}

/**
 * @param {Match} match
 * @param {ReviewAnswer} answer
 */
function comment(match, { moves }) {
  const move = moves[match.ply - 1];
  if (!move) return "Select a move, or a point of the graph.";
  const { judgement, loss, win_chance, best_move, best_move_text } = move;
  const played = `${match.numberOf(match.ply - 1)} ${move.move_text}`;
  if (best_move === move.move) return `${played} is the best move found.`;
  if (!judgement) return `${played} is about as good as ${best_move_text}.`;
  const fall =
    win_chance === null || loss === null
      ? ""
      : `: ${match.nameOf(move.to_move)}’s chance falls from ${percent(win_chance + loss)} to ${percent(win_chance)}`;
  return `${played} is ${JUDGEMENTS[judgement].words}${fall}. ${best_move_text} was better.`;
}
