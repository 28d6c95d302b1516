// Makes a match of what was pasted. The server does all the reading.

import { fetchJson, Problem } from "../shell/api.js";
import { gameCall, Match } from "./match.js";
import { labelOf } from "./setup.js";

/**
 * @import { GameInfo, IdentifyAnswer, PositionAnswer } from "../answers.d.ts"
 * @import { Options } from "./match.js"
 */

/**
 * @param {string} text
 * @param {{game: GameInfo, options: Options, games: GameInfo[]}} setup
 * @param {AbortSignal} signal
 */
export async function readPasted(text, { game: chosen, options, games }, signal) {
  const body = { text, game: chosen.name, options };
  /** @type {IdentifyAnswer} */
  const told = await fetchJson({ path: "v1/games/identify", body }, signal);
  const { game: name, players = {}, result = "", ...fields } = told;
  const game = games.find((each) => each.name === name) ?? chosen;
  /** @type {PositionAnswer} */
  const { start = "", history = [] } = await fetchJson(
    gameCall(name, "position", { ...fields, include: ["history"] }),
    signal,
  ).catch((error) => {
    if (error instanceof Problem && error.isAboutInput && game !== chosen) {
      error.message = `Read as ${labelOf(game)}: ${error.message}`;
    }
    throw error;
  });
  const moves = history.map(({ move }) => move);
  const record = fields.position || moves.length === 0 ? "" : (fields.moves ?? "");
  const match = new Match(game, fields.options);
  return Object.assign(match, { start, moves, record, players, result, isPaused: true });
}
