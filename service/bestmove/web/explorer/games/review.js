// The review of a whole game: the players, the graph, and a word on the move shown.

import { fetchJson, fetchText } from "../shell/api.js";
import { byId, html, onClick, setIdle } from "../shell/dom.js";
import { download } from "../shell/download.js";
import { Job } from "../shell/job.js";
import { roveWithArrows, setTabStop } from "../shell/roving.js";
import { stored } from "../shell/storage.js";
import { drawGraph, sharesOf } from "./graph.js";
import { capitalised } from "./setup.js";
import { resultInWords } from "./status.js";
import { JUDGEMENTS, percent, signed } from "./verdicts.js";

/**
 * @import { PositionAnswer, ReviewAnswer, ReviewedMove } from "../answers.d.ts"
 * @import { Call, Problem } from "../shell/api.js"
 * @import { Match } from "./match.js"
 *
 * @typedef {object} Listener
 * @property {() => void} onAnswer
 * @property {(ply: number) => void} onStep To a place in the game.
 * @property {(ply: number, line: string[], shown: number) => void} onLine To a side line.
 * @property {(problem: Problem) => string} reword
 */

/** About what a move takes by default. */
const MOVE_MS = 100;
const LINE_PLIES = 8;
const REVIEWS_KEPT = 6;
const RECORD = "application/x-chess-pgn";

export class Review {
  /**
   * The request whose answer is shown.
   * @type {Call | null}
   */
  call = null;
  #section = byId("review", HTMLElement);
  #body = byId("review-body", HTMLElement);
  #note = byId("review-note", HTMLElement);
  #line = byId("better-line", HTMLElement);
  #save = onClick("save-record", () => this.#download());
  #refuse = (/** @type {Problem} */ problem) =>
    this.#note.replaceChildren(this.#listener.reword(problem));
  #job = new Job(this.#section, this.#refuse);
  #writing = new Job(this.#line, this.#refuse);
  #saving = new Job(this.#save, this.#refuse);
  /** The last few answers with their requests, so that Back and a reload need not wait for them. */
  #kept = stored("sessionStorage", "reviews");
  #listener;
  /** @type {Match | null} */
  #match = null;
  /** @type {ReviewAnswer | null} */
  #answer = null;
  /** @type {ReviewedMove | undefined} */
  #lineOf;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    roveWithArrows(this.#line, (move) => move.click());
  }

  /** Each of the moves that are reviewed. */
  get moves() {
    return this.#answer?.moves ?? [];
  }

  /** The first player's share in the position on the board, if the review has it. */
  get share() {
    const match = this.#match;
    return match && match.ply <= match.fork
      ? sharesOf(match, this.moves).get(match.ply)
      : undefined;
  }

  /**
   * Shows the review that the match asks for, if any.
   * @param {Match} match
   */
  show(match) {
    const { plies = 0, ...limits } = match.review ?? {};
    const call = plies
      ? match.call("review", { moves: match.played.slice(0, plies), ...limits })
      : null;
    this.#match = match;
    this.#section.hidden = !call;
    if (JSON.stringify(call) !== JSON.stringify(this.call)) this.#load(call);
    setIdle(this.#save, !this.#answer);
    if (!this.#answer) return;
    const move = this.moves.find(
      ({ ply }) => ply === (match.ply > match.fork ? match.fork + 1 : match.ply),
    );
    this.#body.replaceChildren(
      html("p", { class: "pairing" }, pairing(match)),
      ...drawGraph(match, this.moves, this.#listener.onStep),
      playerTable(match, this.#answer),
    );
    this.#note.replaceChildren(comment(match, move));
    if (move !== this.#lineOf) this.#writeLine(match, move);
    this.#markLine(match);
  }

  /** Brings the review into view, and forgets one that failed, so that it is asked for again. */
  reveal() {
    if (!this.#answer) this.call = null;
    this.#section.hidden = false;
    this.#section.scrollIntoView({ block: "nearest" });
  }

  /** @param {Call | null} call */
  #load(call) {
    const key = JSON.stringify(call);
    /** @type {[string, ReviewAnswer][]} */
    const kept = JSON.parse(this.#kept.get() ?? "[]");
    [this.call, this.#answer] = [call, new Map(kept).get(key) ?? null];
    this.#job.cancel();
    this.#writeLine(null, undefined);
    if (!call || this.#answer) return;
    this.#body.replaceChildren();
    this.#note.replaceChildren("Reviewing each move…");
    this.#job.run(async (signal) => {
      this.#job.allow(this.#patience);
      this.#answer = await fetchJson(call, signal);
      this.#kept.set(JSON.stringify([[key, this.#answer], ...kept].slice(0, REVIEWS_KEPT)));
      this.#listener.onAnswer();
    });
  }

  get #patience() {
    const { plies = 0, time_ms = MOVE_MS } = this.#match?.review ?? {};
    return plies * time_ms;
  }

  /**
   * The better line, as buttons. The server says how its moves are written.
   * @param {Match | null} match
   * @param {ReviewedMove | undefined} move
   */
  #writeLine(match, move) {
    this.#lineOf = move;
    this.#writing.cancel();
    this.#line.replaceChildren();
    if (!match || !move?.judgement) return;
    const [ply, line] = [move.ply - 1, move.pv.slice(0, LINE_PLIES)];
    const call = match.call("position", {
      moves: [...match.played.slice(0, ply), ...line],
      include: ["history"],
    });
    this.#writing.run(async (signal) => {
      /** @type {PositionAnswer} */
      const { history = [] } = await fetchJson(call, signal);
      const buttons = history.slice(ply).map(({ move_text }, index) => {
        const button = html("button", { type: "button" }, move_text);
        button.addEventListener("click", () => this.#listener.onLine(ply, line, index + 1));
        return button;
      });
      this.#line.replaceChildren(html("span", {}, "The better line"), ...buttons);
      this.#markLine(this.#match ?? match);
    });
  }

  /** @param {Match} match */
  #markLine({ moves, ply, fork }) {
    const buttons = [...this.#line.querySelectorAll("button")];
    const isOnIt = moves.slice(fork, ply).every((move, index) => move === this.#lineOf?.pv[index]);
    const current = isOnIt ? buttons[ply - fork - 1] : undefined;
    for (const button of buttons) button.ariaCurrent = button === current ? "step" : null;
    setTabStop(this.#line, current);
  }

  /** A pasted record goes to the server whole, so that its tags, comments and variations stay. */
  #download() {
    const [match, call] = [this.#match, this.call];
    if (!match || !call) return;
    const whole = match.record ? { position: undefined, moves: match.record } : {};
    const asked = { ...call, body: { ...call.body, ...whole }, accept: RECORD };
    this.#saving.run(async (signal) => {
      this.#saving.allow(this.#patience);
      download(await fetchText(asked, signal), RECORD, `${match.game.name}-review.pgn`);
    });
  }
}

/**
 * Who played, and the result.
 * @param {Match} match
 */
function pairing(match) {
  const names = match.game.sides.map(
    (side) => match.players[side] || capitalised(match.nameOf(side)),
  );
  const onBoard = match.main ? null : match.isDrawClaimed ? "draw" : match.end?.result;
  const result = match.result || (onBoard && resultInWords(match, onBoard));
  return [names.join(" – "), result].filter(Boolean).join(" · ");
}

/**
 * @param {Match} match
 * @param {ReviewAnswer} answer
 */
function playerTable(match, { players }) {
  const titles = ["Player", "Accuracy", "Inaccuracies", "Mistakes", "Blunders"];
  if (Object.values(players).some(({ luck }) => luck !== undefined)) titles.push("Luck");
  const rows = Object.entries(players).map(([side, { accuracy, luck, ...counts }]) => {
    const score = accuracy === null ? "n/a" : Math.round(accuracy);
    const cells = [score, counts.inaccuracies, counts.mistakes, counts.blunders];
    if (luck !== undefined) cells.push(signed(Number(luck.toFixed(2))));
    const name = html("th", { scope: "row" }, capitalised(match.nameOf(side)));
    return html("tr", {}, name, ...cells.map((cell) => html("td", {}, String(cell))));
  });
  const head = html("thead", {}, html("tr", {}, ...titles.map((title) => html("th", {}, title))));
  return html("table", { class: "players" }, head, html("tbody", {}, ...rows));
}

/**
 * @param {Match} match
 * @param {ReviewedMove | undefined} move The last on the board, or the one that a side line replaces.
 */
function comment(match, move) {
  if (match.ply > match.fork) {
    return `This line was not played.${move ? ` The game went on with ${move.move_text}.` : ""}`;
  }
  if (!move) return "Select a move to see how good it was.";
  const { judgement, loss, win_chance, best_move, best_move_text } = move;
  const played = `${match.numbers[match.ply - 1]} ${move.move_text}`;
  if (best_move === move.move) return `${played} is the best move found.`;
  if (!judgement && loss === null) return `The search prefers ${best_move_text} to ${played}.`;
  if (!judgement) return `${played} is about as good as ${best_move_text}.`;
  const fall =
    win_chance === null || loss === null
      ? ""
      : `: ${match.nameOf(move.to_move)}’s chance falls from ${percent(win_chance + loss)} to ${percent(win_chance)}`;
  return `${played} is ${JUDGEMENTS[judgement].words}${fall}. ${best_move_text} was better.`;
}
