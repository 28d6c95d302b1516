// The games view: takes turns between the reader and the engine.

import { addressOf, checkpoint, remember } from "../shell/address.js";
import { Problem } from "../shell/api.js";
import { clickEnded, dropClick } from "../shell/clicks.js";
import { CurlPanel } from "../shell/curl.js";
import { Digest } from "../shell/digest.js";
import { byId, onClick, setIdle } from "../shell/dom.js";
import { Job } from "../shell/job.js";
import { Shelf } from "../shell/storage.js";
import { markAnalysisStale, showAnalysisNotice, summarise } from "./analysis.js";
import { Board } from "./board.js";
import { sideAtTop } from "./cells.js";
import { Engine } from "./engine.js";
import { fetchGames } from "./games.js";
import { Match } from "./match.js";
import { MoveList } from "./movelist.js";
import { readPasted } from "./paste.js";
import { Review } from "./review.js";
import { Setup } from "./setup.js";
import { showStatus, showTurn } from "./status.js";
import { showChance } from "./thinking.js";

/** @import { PositionAnswer } from "../answers.d.ts" */

export class GameView {
  #element = byId("game-view", HTMLElement);
  #curl = new CurlPanel(byId("game-request", HTMLElement));
  #digest = new Digest(byId("game-settings", HTMLElement), byId("table", HTMLElement));
  #board = new Board((move) => this.#play(move));
  #moves = new MoveList((to) => this.#step(to));
  #setup = new Setup(
    (name) => this.#changeSetting(name),
    () => this.#preparing.run((signal) => this.#paste(signal)),
  );
  #review = new Review(
    (ply) => this.#step(() => ply),
    (problem) => this.#setup.settings.reword(problem.message),
  );
  #job = new Job(this.#element, (problem) => this.#refuse(problem));
  /** Makes the next match. The present one goes on until the server accepts that. */
  #preparing = new Job(byId("game-settings", HTMLElement), (problem) => {
    dropClick();
    this.#board.setWaiting(false);
    this.#digest.show(this.#setup.showError(problem));
  });
  #engine = new Engine(this.#setup, this.#job, this.#curl);
  #needMoves = [
    onClick("undo", () => this.#undo()),
    onClick("start-review", () => this.#startReview()),
  ];
  #claim = onClick("claim", () => {
    if (this.#match) this.#match.isDrawClaimed = true;
    this.#run();
  });
  /** Each game's own board. */
  #boards = new Shelf("boards");
  /** @type {Match | null} */
  #match = null;

  constructor() {
    onClick("new-game", () => {
      if (this.#setup.games.length === 0) return;
      this.#setup.clearErrors(this.#match?.isKnown ? this.#match.options : undefined);
      this.#startAgain();
    });
  }

  /** @param {URLSearchParams} params */
  open(params) {
    this.#element.hidden = false;
    this.#match = null;
    this.#board.freeze();
    this.#preparing.cancel();
    this.#job.run(async (signal) => {
      if (this.#setup.games.length === 0) this.#setup.offer(await fetchGames(signal));
      this.#setup.load(params);
      this.#setup.clearPasted();
      const { game, options } = this.#setup;
      if (![null, game.name].includes(params.get("game"))) {
        const detail = `This server has no game "${params.get("game")}".`;
        throw new Problem(404, { detail, code: "unknown_game" });
      }
      this.#begin(new Match(game, options).restore(params));
    });
  }

  close() {
    this.#element.hidden = true;
    this.#job.cancel();
    this.#preparing.cancel();
  }

  /** @param {Match} match */
  #begin(match) {
    this.#match = match;
    showChance(match, null);
    this.#run();
  }

  /** Starts a new game with the options in the form, if the server accepts them. */
  #startAgain() {
    this.#board.setWaiting(true);
    this.#preparing.run(async (signal) => {
      await clickEnded();
      const match = new Match(this.#setup.game, this.#setup.options);
      await match.position(signal);
      this.#setup.pasted.clearErrors();
      checkpoint();
      this.#begin(match);
    });
  }

  /** @param {string} name */
  async #changeSetting(name) {
    if (this.#setup.games.length === 0) return;
    if (name.startsWith("options.")) return this.#startAgain();
    if (name === "side") return this.#run();
    if (name === "game") {
      const kept = this.#boards.get(this.#setup.game.name);
      this.#preparing.cancel();
      this.#setup.changeGame(this.#setup.game, kept);
      checkpoint();
      return this.#begin(new Match(this.#setup.game, this.#setup.options).restore(kept));
    }
    await clickEnded();
    this.#resume();
  }

  /**
   * Starts from the pasted text, with the reader to move.
   * @param {AbortSignal} signal
   */
  async #paste(signal) {
    const setup = this.#setup;
    setup.pasted.clearErrors();
    const { match, mover } = await readPasted(setup.pasted.get("position"), setup, signal);
    await match.position(signal);
    setup.changeGame(match.game, match.params());
    setup.clearPasted();
    const seat = match.moves.length ? "both" : match.seatOf(mover);
    if (!this.#isYours(match, mover)) setup.settings.set("side", seat);
    checkpoint();
    this.#begin(match);
    byId("table", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** @param {string} move */
  #play(move) {
    const match = this.#match;
    if (!match) return;
    if (move === match.moves[match.ply]) return this.#step((ply) => ply + 1);
    if (match.behind) checkpoint();
    match.continueFrom(match.ply, move);
    this.#run();
  }

  /** @param {(ply: number) => number} to */
  #step(to) {
    const [match, from] = [this.#match, this.#match?.ply];
    match?.goTo(to(match.ply));
    if (!match || match.ply === from) return;
    this.#moves.showPlace(match);
    this.#run();
  }

  /** Takes back the reader's last move, and the engine's replies to it. */
  #undo() {
    const match = this.#match;
    if (!match) return;
    const ply = match.turns.slice(0, match.ply).findLastIndex((side) => this.#isYours(match, side));
    if (ply < 0) return;
    checkpoint();
    match.continueFrom(ply);
    this.#run();
  }

  #startReview() {
    const match = this.#match;
    if (match) this.#review.start(match, this.#setup.analysis, () => this.#showMoves(match));
  }

  /** Plays on from a match that has changed. */
  #run() {
    this.#board.freeze();
    this.#resume();
  }

  #resume() {
    const match = this.#match;
    if (!match) return;
    markAnalysisStale();
    this.#setup.clearErrors(match.options);
    this.#job.run((signal) => this.#playOn(match, signal));
  }

  /**
   * Lets the engine move until it is the reader's turn, and then analyses the position.
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #playOn(match, signal) {
    let position = await this.#showPosition(match, signal);
    while (this.#turnIn(match, position) === "engine") {
      const move = await this.#engine.chooseMove(match, signal);
      if (move === null) return;
      match.continueFrom(match.ply, move);
      position = await this.#showPosition(match, signal);
    }
    const isOver = this.#turnIn(match, position) === "nobody";
    if (isOver || !this.#setup.showsValues) {
      const winner = position.result ?? "draw";
      showChance(match, isOver ? (winner === "draw" ? 0.5 : 1) : null, winner);
      const notice = isOver ? "The game is over." : "The values are hidden.";
      this.#digest.show(notice);
      return showAnalysisNotice(notice);
    }
    const analysed = await this.#engine.analyse(match, (move) => this.#play(move), signal);
    this.#board.showValues(analysed.moves ?? []);
    this.#digest.show(
      summarise(match, analysed, await this.#engine.count(match, analysed, signal)),
    );
  }

  /**
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #showPosition(match, signal) {
    this.#record(match);
    const position = await match.position(signal);
    const { board } = match.game;
    const [top, turn] = [board && sideAtTop(board), this.#turnIn(match, position)];
    const seat = this.#setup.settings.get("side");
    this.#setup.showPosition(position.position);
    this.#showMoves(match);
    showTurn(match, position, turn === "reader");
    this.#claim.hidden = !(position.can_claim_draw && turn === "reader" && !match.behind);
    this.#linkToSearch(match, position);
    this.#board.show({
      position,
      turned: top ? match.seatOf(top) === seat : false,
      moves: turn === "reader" ? position.legal_moves : [],
    });
    // A click that was kept for this board has been played, which is another task.
    signal.throwIfAborted();
    return position;
  }

  /** @param {Match} match */
  #showMoves(match) {
    this.#moves.show(match, this.#review.show(match));
    for (const button of this.#needMoves) setIdle(button, match.moves.length === 0);
  }

  /**
   * @param {Match} match
   * @param {PositionAnswer} position
   */
  #linkToSearch(match, position) {
    const depth = this.#setup.analysis.depth ?? drawnDepth(position);
    const params = new URLSearchParams({ source: "game", game: match.game.name });
    params.set("game.setup", JSON.stringify(match.fields()));
    params.set("game.depth", String(depth));
    if (this.#setup.analysis.algorithm === "minimax") params.set("algorithm", "minimax");
    const link = byId("see-search", HTMLAnchorElement);
    [link.href, link.hidden] = [addressOf("trees", params), position.result !== null];
  }

  /**
   * Writes the match into the address and the command, and keeps it as its game's board.
   * @param {Match} match
   */
  #record(match) {
    const params = match.params();
    this.#boards.set(match.game.name, new URLSearchParams([...params, this.#setup.seat]));
    remember("games", new URLSearchParams([...params, ...this.#setup.preferences]));
    this.#curl.show(match.call("position"));
  }

  /**
   * Earlier in the game the engine waits, and the reader may try a move for either side.
   * @param {Match} match
   * @param {PositionAnswer} position
   */
  #turnIn(match, { result, to_move }) {
    if (match.behind) return "reader";
    if (result || match.isDrawClaimed) return "nobody";
    return this.#isYours(match, to_move) ? "reader" : "engine";
  }

  /**
   * @param {Match} match
   * @param {string} side
   */
  #isYours(match, side) {
    return ["both", match.seatOf(side)].includes(this.#setup.settings.get("side"));
  }

  /** @param {Problem} problem */
  #refuse(problem) {
    const message = this.#setup.showError(problem);
    this.#digest.show(message);
    showAnalysisNotice(`There is no analysis. ${message}`);
    if (!/^(position|moves|options)/.test(problem.field) && problem.status !== 404) return;
    this.#board.show(null);
    showStatus("This game cannot be set up");
    this.#setup.showPosition([this.#match?.start, this.#match?.moves.join(" ")].join("\n").trim());
  }
}

/**
 * A depth whose search is small enough to follow.
 * @param {PositionAnswer} position
 */
function drawnDepth({ board, in_check, legal_moves: { length: moves } }) {
  if (!board) return 2;
  const empty = Object.values(board.cells).filter(({ side }) => !side).length;
  if (moves !== empty) return moves <= 12 && !in_check ? 3 : 2;
  // Any empty cell may be filled, so the end is that many moves away.
  return empty <= 5 ? empty : 1 + Number(empty <= 36);
}
