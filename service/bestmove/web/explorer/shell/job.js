// Work that waits on the service. Starting a task cancels the one before it, on the server too.

import { Problem, unreadable } from "./api.js";
import { clearTrouble, explain, SLOW, showTrouble } from "./trouble.js";

const BUSY_RETRIES = 3;
const PATIENCE_MS = 5000;

/** @typedef {(signal: AbortSignal) => Promise<void>} Task */

export class Job {
  #controller = new AbortController();
  #region;
  #onRefusal;
  /** @type {Task} */
  #task = async () => {};
  /** Until the reader is told of a slow server, or until a busy one is asked again. */
  #timer = 0;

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
    this.#rest();
  }

  /** @param {Task} task */
  async run(task, retries = BUSY_RETRIES) {
    this.cancel();
    this.#controller = new AbortController();
    this.#task = task;
    const { signal } = this.#controller;
    this.#region.setAttribute("aria-busy", "true");
    this.allow(0);
    try {
      await task(signal);
      if (!signal.aborted) this.#rest();
    } catch (error) {
      if (signal.aborted) return;
      this.#rest();
      const problem = error instanceof Problem ? error : unreadable();
      if (problem.isAboutInput) this.#onRefusal(problem);
      else this.#explain(problem, retries);
      if (problem !== error) throw error;
    }
  }

  /**
   * Says that the task's next request has reason to take this long.
   * @param {number} milliseconds
   */
  allow(milliseconds) {
    clearTrouble(this);
    clearTimeout(this.#timer);
    const tell = () => showTrouble(this, SLOW, () => this.run(this.#task));
    this.#timer = setTimeout(tell, milliseconds + PATIENCE_MS);
  }

  #rest() {
    clearTimeout(this.#timer);
    clearTrouble(this);
    this.#region.setAttribute("aria-busy", "false");
  }

  /**
   * @param {Problem} problem
   * @param {number} retries
   */
  #explain(problem, retries) {
    const willRetry = problem.status === 503 && retries > 0;
    showTrouble(this, explain(problem, willRetry), () => this.run(this.#task));
    if (!willRetry) return;
    // The random part keeps a classroom from coming back all at once.
    const pause = (problem.retryAfterSeconds + Math.random()) * 1000;
    this.#timer = setTimeout(() => this.run(this.#task, retries - 1), pause);
  }
}
