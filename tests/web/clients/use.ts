// A use of the types that openapi-typescript generates.

import createClient from "openapi-fetch";
import type { components, paths } from "./bestmove.js";

function expect<T>(actual: T, expected: T): void {
  if (actual !== expected) throw new Error(`Expected ${expected}, but got ${actual}.`);
}

export async function use(baseUrl: string): Promise<void> {
  const client = createClient<paths, `application/${string}json`>({ baseUrl });
  const params = { path: { game: "chess" } } as const;

  const lists = await client.POST("/v1/trees/search", { body: { tree: [[3, 5], [2, 9]] } });
  expect(lists.data?.value, 3);

  const tree: components["schemas"]["TreeNode"] = { children: [{ name: "left", value: 3 }, 2] };
  const named = await client.POST("/v1/trees/search", { body: { tree, include: ["tree"] } });
  expect(named.data?.tree?.children?.[0].name, "left");

  const moves = ["f3", "e5", "g4"];
  const mate = await client.POST("/v1/games/{game}/search", { params, body: { moves, depth: 2 } });
  expect(mate.data?.best_move, "d8h4");

  const body = { moves: [...moves, "Qh4"] };
  const over = await client.POST("/v1/games/{game}/position", { params, body });
  expect(over.data?.result, "black");

  // @ts-expect-error: the types know the fields
  const refusal = await client.POST("/v1/games/{game}/position", { params, body: { moves: 1 } });
  expect(refusal.error?.code, "invalid_request");
}
