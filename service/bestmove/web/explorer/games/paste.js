// Makes a match of what was pasted: a position, a record, or a position with moves below it.
// The server does all the reading. This only decides what to ask it.

import { fetchJson, Problem } from "../shell/api.js";
import { gameCall, Match } from "./match.js";

/**
 * @import { GameInfo, PositionAnswer } from "../answers.d.ts"
 * @import { Options } from "./match.js"
 *
 * @typedef {{game: GameInfo, options: Options, position?: string, moves?: string}} Reading
 */

const RECORD = /^\s*(\[\w+\s+"|\(;|\d+\.\s*\S)/m;
const GOMOCUP = /^\s*Piskvorky/i;
const FEN = /^\s*((\w+\/){7}\w+\s|[BW]:[BW]|[-.XO]{64}\s+[XO])/i;
const GRID = /^\s*(\S*([/:]|[-.XO_*]{3})|[-\s|.XO_*]+$)/i;
/** The games whose notations tell them apart. */
const RECOGNISED = ["chess", "checkers", "othello"];

/**
 * Throws the problem of the reading that went furthest, if none succeeds.
 * @param {string} text
 * @param {{game: GameInfo, options: Options, games: GameInfo[]}} setup
 * @param {AbortSignal} signal
 */
export async function readPasted(text, { game, options, games }, signal) {
  const named = (/** @type {string} */ name) => games.filter((each) => each.name === name);
  const others = RECORD.test(text) || FEN.test(text) ? RECOGNISED.flatMap(named) : [];
  const candidates = GOMOCUP.test(text) ? named("mnk") : new Set([game, ...others]);
  /** @type {Problem[]} */
  const problems = [];
  for (const each of candidates) {
    const own = { game: each, options: each === game && !GOMOCUP.test(text) ? options : undefined };
    for (const reading of await readingsOf(text.trim(), own, signal)) {
      const answer = await ask(reading, signal);
      if (answer instanceof Problem) problems.push(answer);
      else return toMatch(reading, answer);
    }
  }
  throw problems.reduce((best, next) => (progress(next) > progress(best) ? next : best));
}

/**
 * The likelier reading comes first.
 * @param {string} text
 * @param {Reading} base
 * @param {AbortSignal} signal
 * @returns {Promise<Reading[]>}
 */
async function readingsOf(text, base, signal) {
  const [position, ...lines] = text.split("\n");
  const moves = lines.join("\n");
  const mayBeSplit = moves && !RECORD.test(position) && !GOMOCUP.test(position);
  if (mayBeSplit && !((await ask({ ...base, position }, signal)) instanceof Problem)) {
    // A whole record may have been pasted under the position that was in the box.
    return [{ ...base, position, moves }, ...(RECORD.test(moves) ? [{ ...base, moves }] : [])];
  }
  const both = [
    { ...base, position: text },
    { ...base, moves: text },
  ];
  const isPosition = GRID.test(position) && !RECORD.test(text);
  return isPosition ? both : both.reverse();
}

/**
 * @param {Reading} reading
 * @param {AbortSignal} signal
 * @returns {Promise<PositionAnswer | Problem>}
 */
async function ask({ game, ...fields }, signal) {
  try {
    const call = gameCall(game.name, "position", { ...fields, include: ["history"] });
    return await fetchJson(call, signal);
  } catch (error) {
    if (error instanceof Problem && error.isAboutInput) return error;
    throw error;
  }
}

/**
 * The moves that were read before the one that was refused.
 * @param {Problem} problem
 */
function progress({ field, message }) {
  return Number(/moves\[(\d+)\]/.exec(`${field} ${message}`)?.[1] ?? 0);
}

/**
 * @param {Reading} reading
 * @param {PositionAnswer} answer
 */
function toMatch({ game, options }, { start = "", history = [], to_move }) {
  const match = Object.assign(new Match(game, options), { start });
  match.continueFrom(0, ...history.map(({ move }) => move));
  if (game.name === "mnk") {
    // A record brings its own size of board.
    const rows = match.design?.read(start) ?? [];
    match.options = { ...options, width: rows[0].length, height: rows.length };
  }
  return { match, mover: to_move };
}
