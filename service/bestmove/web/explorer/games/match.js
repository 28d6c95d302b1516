// A game in progress, and the requests about it.

import { fetchJson } from "../shell/api.js";
import { DESIGNS } from "./designs.js";

/** @import { GameInfo, PositionAnswer } from "../answers.d.ts" */

export class Match {
  /** The position that `moves` start from. Empty for the game's own start. */
  start = "";
  /** @type {string[]} */
  moves = [];
  /** @type {Record<string, unknown> | undefined} */
  options;
  #starter = "";

  /** @param {GameInfo} game */
  constructor(game) {
    this.game = game;
    this.design = DESIGNS.get(game.name);
  }

  /**
   * @param {"position" | "search"} route
   * @param {object} [fields]
   */
  call(route, fields) {
    const body = {
      position: this.start || undefined,
      moves: this.moves.length ? this.moves : undefined,
      options: this.options,
      ...fields,
    };
    return { path: `v1/games/${encodeURIComponent(this.game.name)}/${route}`, body };
  }

  /**
   * The position now, or the one that `fields` describe instead.
   * @param {AbortSignal} signal
   * @param {{position?: string, moves?: string | string[]}} [fields]
   * @returns {Promise<PositionAnswer>}
   */
  async position(signal, fields) {
    if (!this.#starter) {
      /** @type {PositionAnswer} */
      const first = await fetchJson(this.call("position", { position: null, moves: null }), signal);
      this.#starter = first.to_move;
    }
    return fetchJson(this.call("position", fields), signal);
  }

  /**
   * Whether a side, as the server names it, moves first or second from the game's own start.
   * @param {string} side
   */
  seatOf(side) {
    return side === this.#starter ? "first" : "second";
  }

  /** @param {string} side */
  nameOf(side) {
    return this.design?.sides[side] ?? `the ${this.seatOf(side)} player`;
  }
}
