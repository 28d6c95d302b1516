// The games view: takes turns between the reader, the engine and the dice.

import { checkpoint, remember } from "../shell/address.js";
import { Problem } from "../shell/api.js";
import { clickEnded, dropClick } from "../shell/clicks.js";
import { CurlPanel } from "../shell/curl.js";
import { Digest } from "../shell/digest.js";
import { byId, onClick, setIdle } from "../shell/dom.js";
import { Job } from "../shell/job.js";
import { Shelf } from "../shell/storage.js";
import { markAnalysisStale, showAnalysisNotice, summarise } from "./analysis.js";
import { Board } from "./board/board.js";
import { sideAtTop } from "./board/layout.js";
import { Chances } from "./chances.js";
import { roll } from "./dice.js";
import { Engine } from "./engine.js";
import { fetchGames } from "./games.js";
import { CHANCE, Match } from "./match.js";
import { MoveList } from "./movelist.js";
import { readPasted } from "./paste.js";
import { Review } from "./review.js";
import { linkToSearch } from "./searchlink.js";
import { Setup } from "./setup.js";
import { showStatus, showTurn } from "./status.js";

/**
 * @import { PositionAnswer } from "../answers.d.ts"
 * @import { Call } from "../shell/api.js"
 */

export class GameView {
  #element = byId("game-view", HTMLElement);
  #curl = new CurlPanel(byId("game-request", HTMLElement));
  #digest = new Digest(byId("game-settings", HTMLElement), byId("table", HTMLElement));
  #board = new Board((move) => this.#play(move));
  #chances = new Chances();
  #moves = new MoveList((to) => this.#step(to));
  #setup = new Setup(
    (name) => this.#changeSetting(name),
    () => this.#paste(),
  );
  #review = new Review({
    onAnswer: () => this.#match && this.#showMoves(this.#match),
    onStep: (ply) => this.#change((match) => match.returnTo(ply)),
    onLine: (ply, line, shown) => this.#showLine(ply, line, shown),
    reword: (problem) => this.#setup.settings.reword(problem.message),
  });
  #job = new Job(this.#element, (problem) => this.#refuse(problem));
  /** Makes the next match. The present one goes on until the server accepts that. */
  #preparing = new Job(byId("game-settings", HTMLElement), (problem) => {
    dropClick();
    this.#board.setWaiting(false);
    this.#digest.show(this.#setup.showError(problem));
  });
  #engine = new Engine(this.#setup, this.#job, this.#chances, (call) => this.#showCall(call));
  #needMoves = [
    onClick("undo", () => this.#undo()),
    onClick("start-review", () => this.#startReview()),
  ];
  #claim = onClick("claim", () => this.#change((match) => (match.isDrawClaimed = true)));
  #playOn = onClick("play-on", () => this.#change((match) => (match.isPaused = false)));
  #return = onClick("return", () => this.#change((match) => match.returnTo(match.fork + 1)));
  #turn = onClick("turn", () => {
    if (!this.#match) return;
    this.#match.isTurned = !this.#match.isTurned;
    this.#remember(this.#match);
    this.#board.turn(this.#isTurned(this.#match));
  });
  /** Each game's own board. */
  #boards = new Shelf("boards");
  /** @type {Match | null} */
  #match = null;
  /**
   * The request about the position on the board.
   * @type {Call | null}
   */
  #call = null;
  /** Whether the reader has just moved, in a position in which no draw could be claimed. */
  #mayClaimByMove = false;
  /** Whether a text was given before the games were known, as when the server wants a key. */
  #isPasteWaiting = false;

  constructor() {
    for (const id of ["new-game", "apply-options"]) {
      onClick(id, () => {
        if (this.#setup.games.length === 0) return;
        this.#setup.clearErrors(this.#match?.end ? this.#match.options : undefined);
        this.#startAgain(false);
      });
    }
  }

  /** @param {URLSearchParams} params */
  open(params) {
    this.#element.hidden = false;
    [this.#match, this.#isPasteWaiting] = [null, false];
    this.#board.freeze();
    this.#preparing.cancel();
    this.#setup.clearPasted();
    this.#job.run(async (signal) => {
      if (this.#setup.games.length === 0) this.#setup.offer(await fetchGames(signal));
      this.#setup.load(params);
      const { game, options } = this.#setup;
      if (![null, game.name].includes(params.get("game"))) {
        const detail = `This server has no game "${params.get("game")}".`;
        throw new Problem(404, { detail, code: "unknown_game" });
      }
      this.#begin(new Match(game, options).restore(params));
      if (this.#isPasteWaiting) this.#paste();
    });
  }

  close() {
    this.#element.hidden = true;
    this.#job.cancel();
    this.#preparing.cancel();
  }

  /** @param {Match} match */
  #begin(match) {
    [this.#match, this.#mayClaimByMove] = [match, false];
    this.#setup.noteOptions(match.options);
    this.#run();
  }

  /**
   * Starts a new game with the options in the form, if the server accepts them.
   * @param {boolean} isPaused
   */
  #startAgain(isPaused) {
    this.#board.setWaiting(true);
    this.#preparing.run(async (signal) => {
      await clickEnded();
      const match = Object.assign(new Match(this.#setup.game, this.#setup.options), { isPaused });
      await match.position(signal);
      this.#setup.pasted.clearErrors();
      checkpoint();
      this.#begin(match);
    });
  }

  /**
   * An arrow key is enough to change a setting, so none plays a move or ends a game.
   * @param {string} name
   */
  async #changeSetting(name) {
    if (this.#setup.games.length === 0) return;
    if (name.startsWith("options.")) {
      if (this.#match?.isEmpty === false) return this.#setup.noteOptions(this.#match.options);
      return this.#startAgain(true);
    }
    if (name === "side") return this.#change((match) => (match.isPaused = true));
    if (name === "game") {
      const kept = this.#boards.get(this.#setup.game.name);
      this.#preparing.cancel();
      this.#setup.changeGame(this.#setup.game, kept);
      checkpoint();
      const match = new Match(this.#setup.game, this.#setup.options).restore(kept);
      return this.#begin(Object.assign(match, { isPaused: true }));
    }
    await clickEnded();
    this.#resume();
  }

  /** Starts from the pasted text, with the reader to move. */
  #paste() {
    const setup = this.#setup;
    this.#isPasteWaiting = setup.games.length === 0;
    if (this.#isPasteWaiting) return;
    this.#preparing.run(async (signal) => {
      setup.pasted.clearErrors();
      const match = await readPasted(setup.pasted.get("position"), setup, signal);
      const { to_move } = await match.position(signal);
      if (match.game !== setup.game) this.#passThrough(match.game);
      setup.changeGame(match.game, match.params());
      setup.clearPasted();
      const seat = match.moves.length ? "both" : match.seatOf(to_move);
      if (to_move !== CHANCE && !this.#isYours(match, to_move)) setup.settings.set("side", seat);
      checkpoint();
      this.#begin(match);
      byId("table", HTMLElement).scrollIntoView({ block: "nearest" });
    });
  }

  /**
   * Gives a game's kept board its place in the browser's history, before another replaces it.
   * @param {Match["game"]} game
   */
  #passThrough(game) {
    const kept = this.#boards.get(game.name);
    if (new Match(game, undefined).restore(kept).isEmpty) return;
    kept.set("paused", "true");
    checkpoint();
    remember("games", new URLSearchParams([...this.#setup.preferences, ...kept]));
  }

  /** @param {string} move */
  #play(move) {
    if (this.#match && move === this.#match.moves[this.#match.ply])
      return this.#step((ply) => ply + 1);
    this.#change((match) => {
      if (match.behind) checkpoint();
      this.#mayClaimByMove = this.#claim.hidden !== false;
      match.isPaused = false;
      match.continueFrom(match.ply, move);
    });
  }

  /** @param {(ply: number) => number} to */
  #step(to) {
    const [match, from] = [this.#match, this.#match?.ply];
    match?.goTo(to(match.ply));
    if (!match || match.ply === from) return;
    this.#moves.showPlace(match);
    this.#run();
  }

  /**
   * @param {number} ply Where the line leaves the game.
   * @param {string[]} line
   * @param {number} shown How many of its moves to put on the board.
   */
  #showLine(ply, line, shown) {
    this.#change((match) => {
      if (!match.main) checkpoint();
      match.returnTo(ply);
      match.continueFrom(ply, ...line);
      match.goTo(ply + shown);
      match.isPaused = true;
    });
    byId("board", HTMLElement).scrollIntoView({ block: "nearest" });
  }

  /** Takes back the reader's last move, and all that has followed it. */
  #undo() {
    this.#change((match) => {
      const before = match.history.slice(0, match.ply);
      const ply = before.findLastIndex(({ to_move }) => this.#isYours(match, to_move));
      if (ply < 0) return;
      checkpoint();
      match.continueFrom(ply);
    });
  }

  #startReview() {
    const match = this.#match;
    if (!match) return;
    if (match.main || match.review) checkpoint();
    const { depth, time_ms } = this.#setup.analysis;
    match.reviewWith(depth ? { depth: Number(depth), time_ms: Number(time_ms) } : {});
    this.#remember(match);
    this.#review.reveal();
    this.#showMoves(match);
  }

  /** @param {(match: Match) => unknown} change */
  #change(change) {
    if (!this.#match) return;
    change(this.#match);
    this.#run();
  }

  /** Plays on from a match that has changed. */
  #run() {
    this.#board.freeze();
    this.#claim.hidden = this.#playOn.hidden = true;
    this.#resume();
  }

  #resume() {
    const match = this.#match;
    if (!match) return;
    markAnalysisStale();
    this.#setup.clearErrors(match.options);
    this.#job.run((signal) =>
      this.#takeTurns(match, signal).catch((error) => {
        if (!signal.aborted) this.#showNoAnalysis(match, "There is no analysis.");
        throw error;
      }),
    );
  }

  /**
   * Lets the engine and the dice move until it is the reader's turn, and then analyses the position.
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #takeTurns(match, signal) {
    let position = await this.#showPosition(match, signal);
    while (["engine", "dice"].includes(this.#turnIn(match, position))) {
      const move =
        position.to_move === CHANCE ? roll(position) : await this.#engine.chooseMove(match, signal);
      if (move === null) return;
      match.continueFrom(match.ply, move);
      position = await this.#showPosition(match, signal);
    }
    if (position.result || this.#turnIn(match, position) === "nobody") {
      const winner = position.result ?? "draw";
      this.#showNoAnalysis(match, "The game is over.");
      return this.#chances.show(match, winner === "draw" ? 0.5 : 1, winner);
    }
    if (position.to_move === CHANCE)
      return this.#showNoAnalysis(match, "Roll the dice, or choose a roll.");
    if (!this.#setup.showsValues) return this.#showNoAnalysis(match, "The values are hidden.");
    const analysed = await this.#engine.analyse(match, (move) => this.#play(move), signal);
    this.#board.showValues(analysed.moves ?? []);
    this.#digest.show(summarise(match, analysed));
    await this.#engine.compare(match, analysed, signal);
  }

  /**
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async #showPosition(match, signal) {
    this.#remember(match);
    this.#showCall(match.call("position"));
    const position = await match.position(signal);
    // The engine's reply would take away the claim that the reader's own move has brought about.
    if (this.#mayClaimByMove && position.can_claim_draw) {
      match.isPaused = true;
      this.#remember(match);
    }
    this.#mayClaimByMove = false;
    const turn = this.#turnIn(match, position);
    const isLatest = turn === "reader" && !match.behind;
    this.#setup.showPosition(position.position);
    this.#showMoves(match);
    showTurn(match, position, turn === "engine");
    this.#claim.hidden = !(isLatest && position.can_claim_draw);
    this.#playOn.hidden = !isLatest || this.#isYours(match, position.to_move);
    this.#playOn.textContent =
      position.to_move === CHANCE ? "Roll the dice" : "Let the engine move";
    this.#turn.hidden = !position.board || position.board.look === "rack";
    linkToSearch(match, position, this.#setup.analysis);
    this.#board.show(position, turn === "reader", this.#isTurned(match));
    // A click that was kept for this board has been played, which is another task.
    signal.throwIfAborted();
    return position;
  }

  /** @param {Match} match */
  #showMoves(match) {
    this.#review.show(match);
    this.#moves.show(match, this.#review.moves);
    this.#chances.reset(match, this.#review.share);
    this.#return.hidden = !match.main;
    for (const button of this.#needMoves) setIdle(button, match.moves.length === 0);
    this.#showCall(this.#call);
  }

  /** @param {Call | null} call */
  #showCall(call) {
    this.#call = call;
    this.#curl.show(...[this.#review.call, call].filter((each) => each !== null));
  }

  /**
   * @param {Match} match
   * @param {string} notice
   */
  #showNoAnalysis(match, notice) {
    this.#chances.show(match, null);
    this.#digest.show(notice);
    showAnalysisNotice(notice);
  }

  /**
   * Writes the match into the address, and keeps it as its game's board.
   * @param {Match} match
   */
  #remember(match) {
    const params = match.params();
    this.#boards.set(match.game.name, new URLSearchParams([...params, this.#setup.seat]));
    remember("games", new URLSearchParams([...params, ...this.#setup.preferences]));
  }

  /**
   * Earlier in the game the engine waits, and the reader may try a move for either side.
   * @param {Match} match
   * @param {PositionAnswer} position
   */
  #turnIn(match, { result, to_move }) {
    if (match.behind) return "reader";
    if (result || match.isDrawClaimed) return "nobody";
    if (match.isPaused || this.#isYours(match, to_move)) return "reader";
    return to_move === CHANCE ? "dice" : "engine";
  }

  /**
   * @param {Match} match
   * @param {string} side
   */
  #isYours(match, side) {
    return (
      side !== CHANCE && ["both", match.seatOf(side)].includes(this.#setup.settings.get("side"))
    );
  }

  /**
   * The reader's own side is at the bottom, until they turn the board.
   * @param {Match} match
   */
  #isTurned(match) {
    const top = match.game.board && sideAtTop(match.game.board);
    return (
      match.isTurned !== Boolean(top && match.seatOf(top) === this.#setup.settings.get("side"))
    );
  }

  /** @param {Problem} problem */
  #refuse(problem) {
    const message = this.#setup.showError(problem);
    this.#digest.show(message);
    showAnalysisNotice(`There is no analysis. ${message}`);
    if (!/^(position|moves|options)/.test(problem.field) && problem.status !== 404) return;
    const blank = new Match(this.#setup.game, undefined);
    this.#board.show(null);
    this.#showMoves(blank);
    showStatus("This game cannot be set up");
    this.#setup.showPosition([this.#match?.start, this.#match?.moves.join(" ")].join("\n").trim());
  }
}
