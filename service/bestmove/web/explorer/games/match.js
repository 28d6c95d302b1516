// A game in progress, the place in it that is shown, and the requests about it.

import { fetchJson, Problem } from "../shell/api.js";
import { ifGrid } from "./cells.js";

/**
 * @import { GameInfo, PlayedMove, PositionAnswer } from "../answers.d.ts"
 *
 * @typedef {Record<string, unknown> | undefined} Options Those that differ from the defaults.
 */

/**
 * @param {string} game
 * @param {"position" | "search" | "review"} route
 * @param {object} body
 */
export function gameCall(game, route, body) {
  return { path: `v1/games/${encodeURIComponent(game)}/${route}`, body };
}

/**
 * Asks again without the board, if a game written in Python has a `board` method that gives none.
 * @template T
 * @param {{path: string, body: {include?: string[]}}} call
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function fetchDrawn({ path, body }, signal) {
  try {
    return await fetchJson({ path, body }, signal);
  } catch (error) {
    if (!(error instanceof Problem && error.field === "include")) throw error;
    const include = body.include?.filter((part) => !part.startsWith("board"));
    return fetchJson({ path, body: { ...body, include } }, signal);
  }
}

export class Match {
  /** The position that `moves` start from. Empty for the game's own start. */
  start = "";
  /** @type {string[]} */
  moves = [];
  /** How many of the last moves are not on the board, because the reader has stepped back. */
  behind = 0;
  isDrawClaimed = false;
  /**
   * The server's answer about the end of `moves`, which has their history.
   * @type {PositionAnswer | null}
   */
  #end = null;

  /**
   * @param {GameInfo} game
   * @param {Options} options
   */
  constructor(game, options) {
    this.game = game;
    this.options = options;
  }

  /** @param {URLSearchParams} params */
  restore(params) {
    this.start = params.get("position") ?? "";
    this.moves = params.getAll("move");
    this.goTo(Number.parseInt(params.get("ply") ?? "", 10));
    this.isDrawClaimed = params.get("draw") === "claimed";
    return this;
  }

  /** The match, as an address holds it. */
  params() {
    const params = new URLSearchParams({ game: this.game.name });
    for (const [name, value] of Object.entries(this.options ?? {})) {
      params.set(`options.${name}`, String(value));
    }
    if (this.start) params.set("position", this.start);
    for (const move of this.moves) params.append("move", move);
    if (this.behind) params.set("ply", String(this.ply));
    if (this.isDrawClaimed) params.set("draw", "claimed");
    return params;
  }

  /** The number of moves that are on the board. */
  get ply() {
    return this.moves.length - this.behind;
  }

  /** @returns {PlayedMove[]} */
  get history() {
    return this.#end?.history ?? [];
  }

  /** Whether the server has accepted the match. */
  get isKnown() {
    return this.#end !== null;
  }

  get hasChecks() {
    return this.#end?.in_check !== undefined;
  }

  /** @param {number} ply */
  goTo(ply) {
    this.behind = ply < this.moves.length ? this.moves.length - Math.max(ply, 0) : 0;
  }

  /**
   * Replaces the moves after the first `ply`.
   * @param {number} ply
   * @param {string[]} moves
   */
  continueFrom(ply, ...moves) {
    this.moves = [...this.moves.slice(0, ply), ...moves];
    this.behind = 0;
    this.isDrawClaimed = false;
  }

  /** The fields of a request about the position after `ply` moves. */
  fields(ply = this.ply) {
    const moves = ply ? this.moves.slice(0, ply) : undefined;
    return { position: this.start || undefined, moves, options: this.options };
  }

  /**
   * @param {"position" | "search" | "review"} route
   * @param {object} [fields]
   */
  call(route, fields) {
    return gameCall(this.game.name, route, { ...this.fields(), ...fields });
  }

  /**
   * The position on the board. This also brings the history up to date.
   * @param {AbortSignal} signal
   * @returns {Promise<PositionAnswer>}
   */
  async position(signal) {
    const include = ["board"];
    if (!this.#end || String(this.history.map(({ move }) => move)) !== String(this.moves)) {
      const whole = { ...this.fields(this.moves.length), include: [...include, "history"] };
      this.#end = await this.#ask(whole, signal);
      // A link may spell its moves in another way, and leave out the passes.
      this.moves = this.history.map(({ move }) => move);
    }
    return this.behind ? this.#ask({ include }, signal) : this.#end;
  }

  /** Who is to move after each number of plies. */
  get turns() {
    return this.#end ? [...this.history, this.#end].map(({ to_move }) => to_move) : [];
  }

  /**
   * A move's number as a record has it: "3." for the first player's, and "3…" for the second's.
   * @param {number} index Among the moves.
   */
  numberOf(index) {
    const alternates = this.turns.every((side, ply, turns) => side !== turns[ply - 1]);
    if (!this.game.board || !this.#end || !alternates) return `${index + 1}.`;
    const lead = (Number(this.seatOf(this.#end.to_move) === "second") + this.history.length) % 2;
    const played = Math.floor((this.history.length + lead) / 2);
    const first = this.#end.move_number ? this.#end.move_number - played : 1;
    return `${first + Math.floor((index + lead) / 2)}${(index + lead) % 2 ? "…" : "."}`;
  }

  /**
   * Whether a side, as the server names it, moves first or second from the game's own start.
   * @param {string} side
   */
  seatOf(side) {
    return side === this.game.sides[0] ? "first" : "second";
  }

  /** @param {string} side */
  nameOf(side) {
    return this.game.board?.sides[side] ?? `the ${this.seatOf(side)} player`;
  }

  get firstPlayer() {
    return this.nameOf(this.game.sides[0]);
  }

  /**
   * The first player's share of the point.
   * @param {number} chance
   * @param {string} side Whose chance that is.
   */
  forFirst(chance, side) {
    return side === this.game.sides[0] ? chance : 1 - chance;
  }

  /**
   * @param {object} fields
   * @param {AbortSignal} signal
   * @returns {Promise<PositionAnswer>}
   */
  async #ask(fields, signal) {
    const answer = await fetchDrawn(this.call("position", fields), signal);
    return { ...answer, board: ifGrid(answer.board) };
  }
}
