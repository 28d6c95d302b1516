// The searches of the games view: the engine's own move, and the analysis for the reader.

import { fetchJson, fetchLive, Problem } from "../shell/api.js";
import { byId } from "../shell/dom.js";
import { showAnalysis, showEffort } from "./analysis.js";
import { worth } from "./verdicts.js";

/**
 * @import { SearchAnswer } from "../answers.d.ts"
 * @import { Call } from "../shell/api.js"
 * @import { Job } from "../shell/job.js"
 * @import { Chances } from "./chances.js"
 * @import { Match } from "./match.js"
 * @import { Setup } from "./setup.js"
 */

export class Engine {
  #thinking = byId("thinking", HTMLElement);
  #setup;
  #job;
  #chances;
  #onCall;

  /**
   * @param {Setup} setup
   * @param {Job} job What the searches run under.
   * @param {Chances} chances
   * @param {(call: Call) => void} onCall Told of the request whose answer will be shown.
   */
  constructor(setup, job, chances, onCall) {
    this.#setup = setup;
    this.#job = job;
    this.#chances = chances;
    this.#onCall = onCall;
  }

  /**
   * @param {Match} match
   * @param {AbortSignal} signal
   */
  async chooseMove(match, signal) {
    return (await this.#searchLive(match, this.#setup.opponent, signal)).best_move;
  }

  /**
   * Values every move, at full strength.
   * @param {Match} match
   * @param {(move: string) => void} onMove
   * @param {AbortSignal} signal
   */
  async analyse(match, onMove, signal) {
    const fields = { ...this.#setup.analysis, multipv: "all" };
    const answer = await this.#searchLive(match, fields, signal);
    showAnalysis(answer, match, onMove);
    this.#chances.show(match, answer.win_chance, answer.to_move);
    return answer;
  }

  /**
   * Valuing every move costs more than finding the best, and the textbook's counts leave that out.
   * So they come from a search of their own, if one can do the same work: not without the book.
   * @param {Match} match
   * @param {SearchAnswer} analysed
   * @param {AbortSignal} signal
   */
  async compare(match, { stop, stats }, signal) {
    if (stop === "time" || stats.lookups) return;
    const call = match.call("search", { ...this.#setup.analysis, compare: true });
    this.#job.allow(Number(this.#setup.analysis.time_ms));
    try {
      /** @type {SearchAnswer} */
      const answer = await fetchJson(call, signal);
      if (answer.stop !== "time") showEffort(answer);
    } catch (error) {
      if (!(error instanceof Problem && error.code === "limit_reached")) throw error;
    }
  }

  /**
   * @param {Match} match
   * @param {object} fields
   * @param {AbortSignal} signal
   * @returns {Promise<SearchAnswer>}
   */
  async #searchLive(match, fields, signal) {
    const call = match.call("search", fields);
    this.#onCall(call);
    this.#job.allow(Number(this.#setup.analysis.time_ms));
    const show = (/** @type {SearchAnswer} */ soFar) => this.#showThinking(match, soFar);
    return fetchLive(call, signal, show).finally(() => this.#thinking.replaceChildren());
  }

  /**
   * @param {Match} match
   * @param {SearchAnswer} soFar
   */
  #showThinking(match, soFar) {
    const { showsValues } = this.#setup;
    const value = `${worth(soFar, match)} for ${match.nameOf(soFar.to_move)}`;
    const found = showsValues ? `: ${value}, by ${soFar.pv_text.join(" ")}` : "…";
    this.#thinking.textContent = `Depth ${soFar.stats.depth}${found}`;
    if (showsValues) this.#chances.show(match, soFar.win_chance, soFar.to_move);
  }
}
