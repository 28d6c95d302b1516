// The searches of the games view: the engine's own move, and the analysis for the reader.

import { fetchJson, fetchLive } from "../shell/api.js";
import { showAnalysis, showEffort } from "./analysis.js";
import { clearThinking, showChance, showThinking } from "./thinking.js";

/**
 * @import { SearchAnswer } from "../answers.d.ts"
 * @import { CurlPanel } from "../shell/curl.js"
 * @import { Job } from "../shell/job.js"
 * @import { Match } from "./match.js"
 * @import { Setup } from "./setup.js"
 */

export class Engine {
  #setup;
  #job;
  #curl;

  /**
   * @param {Setup} setup
   * @param {Job} job What the searches run under.
   * @param {CurlPanel} curl
   */
  constructor(setup, job, curl) {
    this.#setup = setup;
    this.#job = job;
    this.#curl = curl;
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
    showChance(match, answer.win_chance, answer.to_move);
    return answer;
  }

  /**
   * Valuing every move costs the engine more than finding the best, and the textbook's counts leave
   * that out. So the counts come from a search of their own, to the same depth.
   * @param {Match} match
   * @param {SearchAnswer} analysed
   * @param {AbortSignal} signal
   */
  async count(match, { stop, stats }, signal) {
    const { analysis } = this.#setup;
    const depth = stop === "time" ? stats.depth : analysis.depth;
    const answer = await fetchJson(
      this.#call(match, { ...analysis, depth, compare: true }),
      signal,
    );
    showEffort(answer);
    return answer;
  }

  /**
   * @param {Match} match
   * @param {object} fields
   * @param {AbortSignal} signal
   * @returns {Promise<SearchAnswer>}
   */
  async #searchLive(match, fields, signal) {
    const show = (/** @type {SearchAnswer} */ soFar) =>
      showThinking(match, soFar, this.#setup.showsValues);
    return fetchLive(this.#call(match, fields), signal, show).finally(clearThinking);
  }

  /**
   * @param {Match} match
   * @param {object} fields
   */
  #call(match, fields) {
    const call = match.call("search", fields);
    this.#curl.show(call);
    this.#job.allow(Number(this.#setup.opponent.time_ms));
    return call;
  }
}
