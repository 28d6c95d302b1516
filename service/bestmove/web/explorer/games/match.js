// A game in progress, the place in it that is shown, and the requests about it.

import { fetchJson, Problem } from "../shell/api.js";

/**
 * @import { GameInfo, PlayedMove, PositionAnswer } from "../answers.d.ts"
 *
 * @typedef {Record<string, unknown> | undefined} Options Those that differ from the defaults.
 */

/** Who is to move when dice come next. */
export const CHANCE = "chance";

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
  /**
   * The game's own moves, while `moves` are a side line.
   * @type {string[] | null}
   */
  main = null;
  isDrawClaimed = false;
  /** Whether the engine and the dice wait for the reader's word. */
  isPaused = false;
  /** Whether the board is seen from the other side than the reader's. */
  isTurned = false;
  /** The text that the game was read from, and what its tags say. */
  record = "";
  /** @type {Record<string, string>} */
  players = {};
  result = "";
  /**
   * How many of the game's moves are reviewed, and with which limits.
   * @type {{plies: number, depth?: number, time_ms?: number} | null}
   */
  review = null;
  /**
   * The server's answer about the end of `moves`, which has their history.
   * @type {PositionAnswer | null}
   */
  end = null;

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
    const text = (/** @type {string} */ name) => params.get(name) ?? "";
    const number = (/** @type {string} */ name) => Number.parseInt(text(name), 10) || undefined;
    [this.start, this.record, this.result] = ["position", "record", "result"].map(text);
    this.moves = params.getAll("move");
    this.main = params.has("main") ? params.getAll("main") : null;
    this.goTo(Number.parseInt(text("ply"), 10));
    this.isDrawClaimed = text("draw") === "claimed";
    [this.isPaused, this.isTurned] = [params.has("paused"), params.has("turned")];
    for (const side of this.game.sides) this.players[side] = text(`player.${side}`);
    const plies = Math.min(number("review") ?? 0, this.played.length);
    const limits = { depth: number("review.depth"), time_ms: number("review.time_ms") };
    this.review = plies > 0 ? { plies, ...limits } : null;
    return this;
  }

  /** The match, as an address holds it. */
  params() {
    /** @type {(prefix: string, values?: object) => [string, unknown][]} */
    const under = (prefix, values = {}) =>
      Object.entries(values).map(([name, value]) => [`${prefix}.${name}`, String(value ?? "")]);
    const { plies, ...limits } = this.review ?? {};
    const fields = [
      ["game", this.game.name],
      ...under("options", this.options),
      ["position", this.start],
      ...this.moves.map((move) => ["move", move]),
      ...(this.main ?? []).map((move) => ["main", move]),
      ["ply", this.behind && String(this.ply)],
      ["draw", this.isDrawClaimed && "claimed"],
      ["paused", this.isPaused],
      ["turned", this.isTurned],
      ["review", plies],
      ...under("review", limits),
      ...under("player", this.players),
      ["result", this.result],
      ["record", this.record],
    ];
    return new URLSearchParams(fields.filter(([, value]) => value).map((pair) => pair.map(String)));
  }

  /** The number of moves that are on the board. */
  get ply() {
    return this.moves.length - this.behind;
  }

  /** The game's own moves. */
  get played() {
    return this.main ?? this.moves;
  }

  /** How many of `moves` are the game's own. */
  get fork() {
    const first = this.moves.findIndex((move, index) => move !== this.played[index]);
    return first < 0 ? this.moves.length : first;
  }

  /** Whether there is nothing to lose. */
  get isEmpty() {
    return !this.start && this.played.length === 0;
  }

  /** @returns {PlayedMove[]} */
  get history() {
    return this.end?.history ?? [];
  }

  get board() {
    return this.end?.board ?? this.game.board;
  }

  /** @param {number} ply */
  goTo(ply) {
    this.behind = ply < this.moves.length ? this.moves.length - Math.max(ply, 0) : 0;
  }

  /**
   * Replaces the moves after the first `ply`. A record or a reviewed game gets a side line instead.
   * @param {number} ply
   * @param {string[]} moves
   */
  continueFrom(ply, ...moves) {
    if (this.record || (this.review && ply < this.moves.length)) this.main ??= this.moves;
    this.moves = [...this.moves.slice(0, ply), ...moves];
    this.behind = 0;
    this.isDrawClaimed = false;
    const hasRejoined = moves.length > 0 || this.moves.length === this.main?.length;
    if (this.main && hasRejoined && this.fork === this.moves.length) this.returnTo(this.fork);
  }

  /**
   * Leaves any side line.
   * @param {number} ply
   */
  returnTo(ply) {
    if (this.main) {
      Object.assign(this, { moves: this.main, main: null, isPaused: true, isDrawClaimed: false });
    }
    this.goTo(ply);
  }

  /**
   * Asks for a review of `moves`. A side line becomes the game.
   * @param {{depth?: number, time_ms?: number}} limits
   */
  reviewWith(limits) {
    if (this.main) Object.assign(this, { main: null, record: "", result: "", players: {} });
    this.review = { plies: this.moves.length, ...limits };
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
    if (!this.end || String(this.history.map(({ move }) => move)) !== String(this.moves)) {
      const whole = { ...this.fields(this.moves.length), include: [...include, "history"] };
      const before = this.end;
      this.end = await fetchDrawn(this.call("position", whole), signal);
      // A roll touches no cell, and the move before it is still the news.
      const hasRolled = before?.to_move === CHANCE && before.history?.length === this.ply - 1;
      if (hasRolled && before.board && this.end?.board)
        this.end.board.last_move = before.board.last_move;
      // A link may spell its moves in another way, and leave out the passes.
      this.moves = this.history.map(({ move }) => move);
    }
    if (this.end && !this.behind) return this.end;
    return fetchDrawn(this.call("position", { include }), signal);
  }

  /** Each move's number as a record has it: "3." for the first player's, "3…" for the second's. */
  get numbers() {
    const [first, second] = this.game.sides;
    let [count, last] = [0, ""];
    const counts = [...this.history, this.end].map((entry) => {
      if (entry?.to_move === first && last === second) count += 1;
      if (entry && entry.to_move !== CHANCE) last = entry.to_move;
      return count;
    });
    const start = this.end?.move_number ? this.end.move_number - count : 1;
    return this.history.map(({ to_move }, index) =>
      to_move === CHANCE ? "" : `${start + counts[index]}${to_move === first ? "." : "…"}`,
    );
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
    return this.board?.sides[side] ?? `the ${this.seatOf(side)} player`;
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
}
