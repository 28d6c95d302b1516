// The page's only way to the service: its public routes.

import { stored } from "./storage.js";

/**
 * A GET, or a POST where there is a body. The path is relative, so a path prefix works.
 * @typedef {{path: string, body?: object, accept?: string}} Call
 */

const UNREACHABLE = { detail: "Check that it is running, and your connection." };
const BAD_GATEWAY = 502;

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
    this.field = field ?? "";
    this.retryAfterSeconds = retryAfterSeconds;
  }

  /** Whether the cause is in the request, and not in the server or the way to it. */
  get isAboutInput() {
    return this.code !== "" && [400, 404, 413, 422].includes(this.status);
  }
}

/**
 * The answer's text. Once `signal` is aborted this throws, so no stale answer is ever returned.
 * @param {Call} call
 * @param {AbortSignal} signal
 */
export async function fetchText(call, signal) {
  return reach((await send(call, signal)).text(), signal);
}

/**
 * @template T
 * @param {Call} call
 * @param {AbortSignal} signal
 * @returns {Promise<T>}
 */
export async function fetchJson(call, signal) {
  return parse(await fetchText(call, signal));
}

/**
 * The answer of a search, which reports each better line on the way.
 * @template T
 * @param {Call} call
 * @param {AbortSignal} signal
 * @param {(soFar: T) => void} onProgress
 * @returns {Promise<T>}
 */
export async function fetchLive(call, signal, onProgress) {
  const response = await send({ ...call, accept: "text/event-stream" }, signal);
  for await (const event of readEvents(response, signal)) {
    const [kind, data] = [/^event: ?(.*)/m.exec(event)?.[1], /^data: ?(.*)/m.exec(event)?.[1]];
    if (data === undefined) continue;
    const message = parse(data);
    if (kind === "error") throw new Problem(message.status, message);
    if (kind === "answer") return message;
    onProgress(message);
  }
  throw new Problem(BAD_GATEWAY, { detail: "Its reply ended before the answer." });
}

/**
 * The text of each server-sent event. `EventSource` would send no body and no key.
 * @param {Response} response
 * @param {AbortSignal} signal
 */
async function* readEvents(response, signal) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  while (reader) {
    const { value, done } = await reach(reader.read(), signal);
    if (done) return;
    const events = (rest + value).split("\n\n");
    rest = events.pop() ?? "";
    yield* events;
  }
}

/**
 * A successful response, of the type that was asked for.
 * @param {Call} call
 * @param {AbortSignal} signal
 */
async function send({ path, body, accept = "application/json" }, signal) {
  const headers = new Headers({ Accept: accept });
  if (body) headers.set("Content-Type", "application/json");
  // Keys are printable ASCII, and a header refuses some other characters outright.
  const key = apiKey.get()?.replace(/[^!-~]/g, "");
  if (key) headers.set("Authorization", `Bearer ${key}`);
  const request = { method: body ? "POST" : "GET", headers, body: JSON.stringify(body), signal };
  const response = await reach(fetch(path, request), signal);
  const type = response.headers.get("Content-Type") ?? "";
  if (response.ok && type.includes(accept)) return response;
  if (response.ok) throw unreadable();
  const problem = type.includes("problem+json")
    ? parse(await reach(response.text(), signal))
    : { detail: `It answered ${response.status}.` };
  throw new Problem(response.status, problem, Number(response.headers.get("Retry-After")) || 1);
}

/**
 * Waits on the network.
 * @template T
 * @param {Promise<T>} transfer
 * @param {AbortSignal} signal
 */
async function reach(transfer, signal) {
  const result = await transfer.catch(() => new Problem(0, UNREACHABLE));
  signal.throwIfAborted();
  if (result instanceof Problem) throw result;
  return result;
}

/** @param {string} text */
function parse(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw unreadable();
  }
}

export function unreadable() {
  const detail = "The page cannot read its reply. A proxy or a sign-in page may be in the way.";
  return new Problem(BAD_GATEWAY, { detail });
}
