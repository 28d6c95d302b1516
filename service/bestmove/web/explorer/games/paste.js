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
const GRID = /^\s*(\S*([/:]|[-.XO_*]{3})|[-\s|.XO_*]+$)/i;

/**
 * Throws the problem of the reading that went furthest, if none succeeds.
 * @param {string} text
 * @param {{game: GameInfo, options: Options, games: GameInfo[]}} setup
 * @param {AbortSignal} signal
 */
export async function readPasted(text, { game, options, games }, signal) {
  /** @type {{games: {game: string, options: NonNullable<Options>}[]}} */
  const told = await fetchJson({ path: "v1/games/identify", body: { text } }, signal);
  const found = told.games.map((each) => ({
    game: games.find(({ name }) => name === each.game) ?? game,
    options: Object.keys(each.options).length ? each.options : undefined,
  }));
  // The game on the board comes first, unless a record brings its own options.
  const candidates = found.some((each) => each.options)
    ? found
    : [{ game, options }, ...found.filter((each) => each.game !== game)];
  /** @type {Problem[]} */
  const problems = [];
  for (const candidate of candidates) {
    for (const reading of await readingsOf(text.trim(), candidate, signal)) {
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
  const mayBeSplit = moves && !RECORD.test(position);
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
  return { match, mover: to_move };
}
