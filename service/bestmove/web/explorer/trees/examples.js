// Trees to start from. Each is the fields of the tree form that differ from their defaults.

export const LECTURE_TREE = `[[[[10, 5], [7, 11]],
  [[12, 8], [9, 8]]],
 [[[5, 12], [11, 12]],
  [[9, 8], [7, 10]]]]`;

/** @type {Record<string, Record<string, string>>} */
export const EXAMPLES = {
  "The lecture tree": {},
  "Three by three": { tree: "3 12 8 | 2 4 6 | 14 5 2" },
  "Named nodes, as an outline": {
    tree: "A\n  B\n    E: 4\n    F: 7\n  C\n    G\n      K: 1\n      L: 3\n    H: 9\n  D\n    I: 6\n    J: 5",
  },
  "A deep cut": { tree: "[5, [[[3, 9], 7], 8]]" },
  "Ties: try α > β": { tree: "[[4, 6, 5], [4, 1, 9], [7, 4, 2]]" },
  "Chance nodes": {
    tree: `[{"player": "chance",
  "children": [
  {"probability": "1/2",
   "children": [8, 6]},
  {"probability": "1/2",
   "children": [7, 9]}]},
 {"player": "chance",
  "children": [
  {"probability": "2/3",
   "children": [2, 5]},
  {"probability": "1/3",
   "children": [9, 8]}]}]`,
  },
  "A thousand leaves": {
    source: "random",
    "random.depth": "5",
    "random.branching": "4",
    "random.max": "99",
    "random.seed": "1",
  },
};
