// The requests about a tree.

import { sketch } from "../games/board/picture.js";
import { fetchDrawn, gameCall } from "../games/match.js";
import { fetchJson, fetchText, Problem } from "../shell/api.js";
import { download } from "../shell/download.js";
import { lineTo, Tree } from "./model.js";

/**
 * @import { BoardAnswer, GameInfo, NodeObject, TraceEvent, TreeAnswer } from "../answers.d.ts"
 * @import { TreeNode } from "./model.js"
 *
 * @typedef {TraceEvent & {node: TreeNode}} Step
 * @typedef {{name: string, fields: object}} Game Whose search is the tree.
 *
 * @typedef {object} Study A search, with all that the page shows of it.
 * @property {Record<string, unknown>} request
 * @property {TreeAnswer} answer
 * @property {Tree | null} tree Null if it is too large to draw.
 * @property {Step[]} steps
 */

export const MOST_LEAVES_DRAWN = 10_000;

/** @param {object} body */
export function treeCall(body) {
  return { path: "v1/trees/search", body };
}

/** @param {Game} game */
export function searchTreeCall({ name, fields }, algorithm = "alphabeta") {
  return gameCall(name, "search", { ...fields, algorithm, include: ["search_tree", "boards"] });
}

/**
 * @param {Game} game
 * @param {AbortSignal} signal
 */
export async function fetchGameTree(game, signal) {
  /** @type {{search_tree: {tree: NodeObject}, boards?: BoardAnswer[]}} */
  const { search_tree, boards = [] } = await fetchDrawn(searchTreeCall(game), signal);
  /** @type {{games: GameInfo[]}} */
  const { games } = await fetchJson({ path: "v1/games" }, signal);
  const mateValue = games.find(({ name }) => name === game.name)?.mate_value;
  // Each move goes by the name that people know.
  const nodes = new Tree(search_tree.tree, Infinity).nodes;
  for (const { id, source } of nodes.slice(1))
    source.name = boards[id]?.last_move_text ?? source.name;
  return { tree: search_tree.tree, boards, mateValue };
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<TreeAnswer>}
 */
export function search(request, signal) {
  return fetchJson(treeCall(request), signal);
}

/**
 * Adds the tree and the trace to a plain answer, if they are small enough to draw.
 * @param {Record<string, unknown>} request
 * @param {TreeAnswer} plain
 * @param {BoardAnswer[] | undefined} boards Given for a game's tree.
 * @param {AbortSignal} signal
 * @returns {Promise<Study>}
 */
export async function study(request, plain, boards, signal) {
  const undrawn = { request, answer: plain, tree: null, steps: [] };
  if (Number(plain.comparisons.without_pruning) > MOST_LEAVES_DRAWN) return undrawn;
  try {
    const answer = await search({ ...request, include: ["tree", "trace", "pruned"] }, signal);
    // The normal form has no positions.
    const root = /** @type {NodeObject} */ (boards ? request.tree : answer.tree);
    const tree = new Tree(root, Number(request.depth ?? Infinity));
    boards?.forEach((board, id) => {
      const node = tree.nodes[id];
      const changes = () => [tree.root, ...lineTo(node)].map((each) => boards[each.id].cells);
      const { last_move } = board;
      node.sketch = () =>
        sketch({ ...boards[0], last_move, cells: Object.assign({}, ...changes()) });
    });
    const steps = (answer.trace ?? []).map((event) => ({ ...event, node: tree.at(event.path) }));
    return { request, answer, tree, steps };
  } catch (error) {
    if (error instanceof Problem && error.code === "too_large") return undrawn;
    throw error;
  }
}

/**
 * Saves the server's picture of the search. It draws boards only for a search with no options.
 * @param {Record<string, unknown>} request
 * @param {Game | null} game
 * @param {AbortSignal} signal
 */
export async function savePicture(request, game, signal) {
  const { tree: _, algorithm = "alphabeta", ...options } = request;
  const isTextbook = algorithm === "alphabeta" || algorithm === "minimax";
  const hasBoards = game && isTextbook && Object.keys(options).length === 0;
  const call = hasBoards ? searchTreeCall(game, algorithm) : treeCall(request);
  const type = "image/svg+xml";
  download(await fetchText({ ...call, accept: type }, signal), type, "tree.svg");
}
