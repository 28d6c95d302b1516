// The games that the page offers.

import { fetchJson, Problem } from "../shell/api.js";
import { GRIDS } from "./board/layout.js";
import { gameCall } from "./match.js";

/** @import { GameInfo } from "../answers.d.ts" */

const LOOKS = [...GRIDS, "hexagons", "lines", "pits", "triangles", undefined];

/**
 * Each game with its first board. The plainest boards come first, and games without one last.
 * @param {AbortSignal} signal
 */
export async function fetchGames(signal) {
  /** @type {{games: GameInfo[]}} */
  const { games } = await fetchJson({ path: "v1/games" }, signal);
  const addBoard = async (/** @type {GameInfo} */ game) => {
    const call = gameCall(game.name, "position", { include: ["board"] });
    try {
      game.board = (await fetchJson(call, signal)).board;
    } catch (error) {
      // A user's game may fail, or find the server busy. That must not keep the others away.
      if (!(error instanceof Problem && error.code && error.status >= 422)) throw error;
    }
  };
  await Promise.all(games.map(addBoard));
  const look = (/** @type {GameInfo} */ { board }) => LOOKS.indexOf(board?.look);
  const size = (/** @type {GameInfo} */ { board }) => Object.keys(board?.cells ?? {}).length;
  return games.sort((one, other) => look(one) - look(other) || size(one) - size(other));
}
