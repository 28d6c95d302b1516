// The practice view's own part: the reader's attempt, and the verdict on it.

import { byId, html, onClick } from "../shell/dom.js";
import { exactly, readValue, showValue } from "../shell/numbers.js";
import { mark } from "./marking.js";
import { titleOf } from "./model.js";
import { plainLooks } from "./replay.js";

/**
 * @import { Attempt, Verdict } from "./marking.js"
 * @import { TreeNode } from "./model.js"
 * @import { Study } from "./search.js"
 * @import { Stage } from "./stage.js"
 */

const INVITATION = "Check at any time: you will see the first step that differs, and why.";

export class Practice {
  #stage;
  #onChange;
  #linkTo;
  /** @type {Study | null} */
  #study = null;
  /** @type {Attempt} */
  #attempt = { values: new Map(), cut: new Set() };

  /**
   * @param {Stage} stage
   * @param {(step: number) => string} linkTo The address of a step in the trees view.
   * @param {() => void} onChange
   */
  constructor(stage, linkTo, onChange) {
    this.#stage = stage;
    this.#linkTo = linkTo;
    this.#onChange = onChange;
    onClick("check", () => this.#study?.tree && this.#show(this.#check(this.#study)));
    onClick("clear", () => this.#study && this.start(this.#study, new URLSearchParams()));
  }

  /**
   * Starts with the attempt that `params` hold, which name nodes by their ids.
   * @param {Study} study
   * @param {URLSearchParams} params
   */
  start(study, params) {
    const nodes = study.tree?.nodes ?? [];
    /** @type {(name: string) => string[]} */
    const listed = (name) => params.get(name)?.split(" ") ?? [];
    this.#study = study;
    this.#attempt.cut = new Set(listed("cut").flatMap((id) => nodes[Number(id)] ?? []));
    this.#attempt.cut.delete(nodes[0]);
    this.#attempt.values.clear();
    for (const [id, text = ""] of listed("values").map((pair) => pair.split("_"))) {
      const [node, value] = [nodes[Number(id)], readValue(text)];
      if (node && !node.isScored && value !== null) this.#attempt.values.set(node, value);
    }
    this.#show();
  }

  /** @returns {string[][]} */
  state() {
    const { cut, values } = this.#attempt;
    return [
      ["cut", [...cut].map(({ id }) => id).join(" ")],
      ["values", [...values].map(([{ id }, value]) => `${id}_${exactly(value)}`).join(" ")],
    ].filter(([, text]) => text);
  }

  /**
   * @param {Study} study
   * @returns {Verdict}
   */
  #check({ answer, steps }) {
    if (!answer.trace_truncated) return mark(steps, this.#attempt);
    return { kind: "unfinished", heading: "Too long to check", text: "Choose a smaller tree." };
  }

  /** @param {Verdict} [verdict] */
  #show(verdict) {
    this.#showVerdict(verdict);
    this.#onChange();
    const tree = this.#study?.tree;
    if (!tree) return;
    const looks = plainLooks(tree, this.#attempt.cut);
    for (const look of looks.filter(({ state }) => state === "waiting")) look.edge = "seen";
    for (const [node, value] of this.#attempt.values) {
      const look = looks[node.id];
      if (look.state === "waiting") Object.assign(look, { text: showValue(value), state: "done" });
    }
    /** @type {(node: TreeNode) => boolean} */
    const takesValue = (node) => !node.isScored && looks[node.id].edge === "seen";
    this.#stage.show({
      look: (node) => looks[node.id],
      current: verdict?.at?.node ?? null,
      hasHandles: true,
      edit: (node) => (takesValue(node) ? this.#editValue(node) : null),
      select: (node) => this.#togglePruned(node, looks[node.id].state === "pruned"),
      prune: (node) => this.#togglePruned(node, looks[node.id].state === "pruned"),
    });
  }

  /** @param {Verdict} [verdict] */
  #showVerdict(verdict) {
    const [line, link] = [byId("verdict", HTMLElement), byId("show-step", HTMLAnchorElement)];
    const { kind = "", heading = "Your turn", text = INVITATION, at } = verdict ?? {};
    line.dataset.kind = kind;
    line.replaceChildren(html("strong", {}, heading), " ", html("span", {}, text));
    link.hidden = kind !== "wrong";
    if (at) link.href = this.#linkTo(at.step);
  }

  /**
   * @param {TreeNode} node
   * @param {boolean} isPruned By its own branch, or by one above it.
   */
  #togglePruned(node, isPruned) {
    if (isPruned) this.#attempt.cut.delete(node);
    else if (node.parent && !node.isBeyond) this.#attempt.cut.add(node);
    this.#show();
  }

  /** @param {TreeNode} node */
  #editValue(node) {
    const { values } = this.#attempt;
    const given = values.get(node);
    return {
      label: `Value of ${titleOf(node)}`,
      text: given === undefined ? "" : exactly(given),
      accept: (/** @type {string} */ text) => {
        const value = readValue(text.replace(/^\s*[<>=≤≥]+/, ""));
        if (value !== null) values.set(node, value);
        else if (text.trim() === "") values.delete(node);
        else return false;
        this.#show();
        return true;
      },
    };
  }
}
