// Work that waits on the service. Starting a task cancels the one before it, on the server too.

import { Problem } from "./api.js";
import { clearTrouble, showTrouble } from "./trouble.js";

const BUSY_RETRIES = 3;

/** @typedef {(signal: AbortSignal) => Promise<void>} Task */

export class Job {
  #controller = new AbortController();
  #region;
  #onRefusal;

  /**
   * @param {Element} region What is marked busy while a task runs.
   * @param {(problem: Problem) => void} onRefusal Shows a problem that the input caused.
   */
  constructor(region, onRefusal) {
    this.#region = region;
    this.#onRefusal = onRefusal;
  }

  cancel() {
    this.#controller.abort();
    this.#region.setAttribute("aria-busy", "false");
    clearTrouble(this);
  }

  /** @param {Task} task */
  async run(task, retries = BUSY_RETRIES) {
    this.cancel();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    this.#region.setAttribute("aria-busy", "true");
    try {
      await task(signal);
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Problem)) throw error;
      if (error.isAboutInput) this.#onRefusal(error);
      else this.#explain(error, task, retries);
    } finally {
      if (!signal.aborted) this.#region.setAttribute("aria-busy", "false");
    }
  }

  /**
   * @param {Problem} problem
   * @param {Task} task
   * @param {number} retries
   */
  #explain(problem, task, retries) {
    const willRetry = problem.status === 503 && retries > 0;
    showTrouble(this, problem, willRetry, () => this.run(task));
    if (!willRetry) return;
    // The random part keeps a classroom from coming back all at once.
    const pause = (problem.retryAfterSeconds + Math.random()) * 1000;
    const timer = setTimeout(() => this.run(task, retries - 1), pause);
    this.#controller.signal.addEventListener("abort", () => clearTimeout(timer));
  }
}
