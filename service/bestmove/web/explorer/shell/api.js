// The page's only way to the service: its public routes.

import { stored } from "./storage.js";

/**
 * A GET, or a POST where there is a body. The path is relative, so a path prefix works.
 * @typedef {{path: string, body?: object, accept?: string}} Call
 */

export const apiKey = stored("sessionStorage", "key");

/** An RFC 9457 problem from the service, or a failure to reach it (status 0). */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {{detail: string, code?: string, field?: string}} problem
   */
  constructor(status, { detail, code = "", field = "" }, retryAfterSeconds = 1) {
    super(detail);
    this.status = status;
    this.code = code;
    this.field = field;
    this.retryAfterSeconds = retryAfterSeconds;
  }

  /** Whether the cause is in the request, and not in the server or the way to it. */
  get isAboutInput() {
    return [400, 404, 413, 422].includes(this.status);
  }
}

/**
 * The answer's text. Once `signal` is aborted this throws, so no stale answer is ever returned.
 * @param {Call} call
 * @param {AbortSignal} signal
 */
export async function fetchText(call, signal) {
  const { response, text } = await exchange(call, signal);
  signal.throwIfAborted();
  if (response.ok) return text;
  const isProblem = response.headers.get("Content-Type")?.includes("problem+json");
  const problem = isProblem ? JSON.parse(text) : { detail: `It answered ${response.status}.` };
  throw new Problem(response.status, problem, Number(response.headers.get("Retry-After")) || 1);
}

/**
 * @template T
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function fetchJson(call, signal) {
  return JSON.parse(await fetchText(call, signal));
}

/**
 * @param {Call} call
 * @param {AbortSignal} signal
 */
async function exchange({ path, body, accept = "application/json" }, signal) {
  const headers = new Headers({ Accept: accept });
  if (body) headers.set("Content-Type", "application/json");
  // Keys are printable ASCII, and a header refuses some other characters outright.
  const key = apiKey.get()?.replace(/[^!-~]/g, "");
  if (key) headers.set("Authorization", `Bearer ${key}`);
  try {
    const method = body ? "POST" : "GET";
    const response = await fetch(path, { method, headers, body: JSON.stringify(body), signal });
    return { response, text: await response.text() };
  } catch {
    signal.throwIfAborted();
    throw new Problem(0, { detail: "Check that it is running, and your connection." });
  }
}
