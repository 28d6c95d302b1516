// The games view: takes turns between the reader and the engine.

import { remember } from "../shell/address.js";
import { fetchJson, Problem } from "../shell/api.js";
import { CurlPanel } from "../shell/curl.js";
import { byId, html, onClick, setIdle } from "../shell/dom.js";
import { Job } from "../shell/job.js";
import { markAnalysisStale, showAnalysis, showAnalysisNotice } from "./analysis.js";
import { Board } from "./board.js";
import { Match } from "./match.js";
import { capitalised, Setup } from "./setup.js";

/** @import { GameInfo, PositionAnswer, SearchAnswer } from "../answers.d.ts" */

export class GameView {
  #element = byId("game-view", HTMLElement);
  #status = byId("game-status", HTMLElement);
  #curl = new CurlPanel(byId("game-request", HTMLElement));
  #board = new Board((move) => this.#play(move));
  #setup = new Setup(
    (name) => this.#changeSetting(name),
    () => this.#run((match, signal) => this.#paste(match, signal)),
  );
  #job = new Job(this.#element, (problem) => this.#refuse(problem));
  #undoButton = onClick("undo", () => this.#run((match, signal) => this.#undo(match, signal)));
  /** @type {Match | null} */
  #match = null;

  constructor() {
    onClick("new-game", () => this.#startAgain());
  }

  /** @param {URLSearchParams} params */
  open(params) {
    this.#element.hidden = false;
    this.#match = null;
    this.#board.freeze();
    this.#job.run(async (signal) => {
      if (this.#setup.games.length === 0) {
        /** @type {{games: GameInfo[]}} */
        const { games } = await fetchJson({ path: "v1/games" }, signal);
        this.#setup.offer(games);
      }
      this.#setup.load(params);
      const known = [null, this.#setup.game.name].includes(params.get("game"));
      if (known) this.#begin(params.get("position") ?? "", params.getAll("move"));
      else throw new Problem(404, { detail: `This server has no game "${params.get("game")}".` });
    });
  }

  close() {
    this.#element.hidden = true;
    this.#job.cancel();
  }

  /**
   * @param {string} start
   * @param {string[]} moves
   */
  #begin(start, moves) {
    const { game, options } = this.#setup;
    this.#match = Object.assign(new Match(game), { start, moves, options });
    this.#run();
  }

  #startAgain() {
    if (this.#setup.games.length === 0) return;
    this.#setup.clearPasted();
    this.#begin("", []);
  }

  /** @param {string} name */
  #changeSetting(name) {
    if (this.#setup.games.length === 0) return;
    if (name === "game") this.#setup.describeGame();
    if (name === "game" || name.startsWith("options.")) this.#begin("", []);
    else this.#run();
  }

  /** @param {string} move */
  #play(move) {
    this.#match?.moves.push(move);
    this.#run();
  }

  /**
   * Makes a change to the match, if there is one to make, and plays on from there.
   * @param {(match: Match, signal: AbortSignal) => Promise<void>} [change]
   */
  #run(change) {
    const match = this.#match;
    if (!match) return;
    this.#board.freeze();
    markAnalysisStale();
    this.#setup.settings.clearErrors();
    let pending = change;
    this.#job.run(async (signal) => {
      await pending?.(match, signal);
      // A task runs again after a busy server, and must not undo twice.
      pending = undefined;
      await this.#playOn(match, signal);
    });
  }

  /**
   * Lets the engine move until it is the reader's turn, and then analyses the position.
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #playOn(match, signal) {
    let position = await this.#showPosition(match, signal);
    while (!position.result && !this.#isYours(match, position.to_move)) {
      const { best_move } = await this.#search(match, this.#setup.opponent, signal);
      if (best_move === null) return;
      match.moves.push(best_move);
      position = await this.#showPosition(match, signal);
    }
    if (position.result) return showAnalysisNotice("The game is over.");
    if (!this.#setup.settings.get("values")) return showAnalysisNotice("The values are hidden.");
    const answer = await this.#search(match, this.#setup.analysis, signal);
    showAnalysis(answer, match.nameOf(answer.to_move), match.game.value, (m) => this.#play(m));
    this.#board.showValues(answer.moves ?? []);
  }

  /**
   * @param {Match} match
   * @param {object} fields
   * @param {AbortSignal} signal
   * @returns {Promise<SearchAnswer>}
   */
  #search(match, fields, signal) {
    const call = match.call("search", fields);
    this.#curl.show(call);
    return fetchJson(call, signal);
  }

  /**
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #showPosition(match, signal) {
    this.#record(match);
    const position = await match.position(signal);
    const { design } = match;
    const seat = this.#setup.settings.get("side");
    this.#board.show({
      design,
      position,
      turned: design?.turnedFor !== undefined && match.seatOf(design.turnedFor) === seat,
      moves: this.#isYours(match, position.to_move) ? position.legal_moves : [],
      last: match.moves.at(-1),
    });
    this.#setup.showPosition(position.position);
    this.#showStatus(match, position);
    return position;
  }

  /**
   * Writes the match into the address, the list of moves and the command.
   * @param {Match} match
   */
  #record(match) {
    const params = new URLSearchParams({ game: match.game.name });
    for (const [name, value] of this.#setup.settings.changed()) params.set(name, value);
    if (match.start) params.set("position", match.start);
    for (const move of match.moves) params.append("move", move);
    remember("games", params);
    byId("history", HTMLElement).replaceChildren(...match.moves.map((m) => html("li", {}, m)));
    setIdle(this.#undoButton, match.moves.length === 0);
    this.#curl.show(match.call("position"));
  }

  /**
   * @param {Match} match
   * @param {PositionAnswer} position
   */
  #showStatus(match, { result, to_move, can_claim_draw }) {
    const mover = capitalised(match.nameOf(to_move));
    let headline = this.#isYours(match, to_move) ? `${mover} to move` : `${mover} is thinking…`;
    if (result) headline = result === "draw" ? "Draw" : `${capitalised(match.nameOf(result))} wins`;
    const last = match.moves.length ? `Last move ${match.moves.at(-1)}.` : "";
    const claim = can_claim_draw && !result ? " A draw may be claimed." : "";
    this.#status.replaceChildren(html("strong", {}, headline), " ", last + claim);
  }

  /**
   * @param {Match} match
   * @param {string} side
   */
  #isYours(match, side) {
    return ["both", match.seatOf(side)].includes(this.#setup.settings.get("side"));
  }

  /**
   * Takes back the reader's last move, and the engine's replies to it.
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #undo(match, signal) {
    for (let count = match.moves.length - 1; count >= 0; count--) {
      const moves = match.moves.slice(0, count);
      const { to_move } = await match.position(signal, { moves });
      if (!this.#isYours(match, to_move)) continue;
      match.moves = moves;
      return;
    }
  }

  /**
   * Starts from the pasted position, with the reader to move. A bad one leaves the game as it was.
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #paste(match, signal) {
    const { pasted, settings } = this.#setup;
    pasted.clearErrors();
    try {
      const fields = { position: pasted.get("position"), moves: pasted.get("moves") };
      const { position, to_move } = await match.position(signal, fields);
      Object.assign(match, { start: position, moves: [] });
      if (!this.#isYours(match, to_move)) settings.set("side", match.seatOf(to_move));
      this.#setup.clearPasted();
    } catch (error) {
      if (!(error instanceof Problem && error.isAboutInput)) throw error;
      this.#setup.showError(error);
    }
  }

  /** @param {Problem} problem */
  #refuse(problem) {
    this.#setup.showError(problem);
    showAnalysisNotice(`There is no analysis. ${problem.message}`);
    if (!/^(position|moves|options)/.test(problem.field) && problem.status !== 404) return;
    this.#board.show(null);
    this.#status.replaceChildren(html("strong", {}, "This game cannot be set up"));
    this.#setup.showPosition(this.#match?.start ?? "");
  }
}
