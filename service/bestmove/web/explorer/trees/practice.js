// The practice view's own part: the reader's attempt, and the verdict on it.

import { checkpoint } from "../shell/address.js";
import { byId, html, onClick } from "../shell/dom.js";
import { showValue, toNumber } from "../shell/numbers.js";
import { readAttempt, readEntry, writeAttempt, writeEntry } from "./attempt.js";
import { mark } from "./marking.js";
import { titleOf } from "./model.js";
import { plainLooks, showBounded } from "./replay.js";

/**
 * @import { Verdict } from "./marking.js"
 * @import { TreeNode } from "./model.js"
 * @import { Study } from "./search.js"
 * @import { Stage } from "./stage.js"
 */

const INVITATION = "Check at any time: you will see the first step that differs, and why.";
const ADVICE = "Type a number or a bound, such as 7, 1/3, >=8 or <=5.";

/** @type {Verdict} */
const UNREADABLE = { kind: "unfinished", heading: "Not checked", text: ADVICE };
/** @type {Verdict} */
const TOO_LONG = {
  kind: "unfinished",
  heading: "Too long to check",
  text: "Choose a smaller tree.",
};

export class Practice {
  #stage;
  #onChange;
  #linkTo;
  #verdict = byId("verdict", HTMLElement);
  /** @type {Study | null} */
  #study = null;
  #attempt = readAttempt(new URLSearchParams(), []);

  /**
   * @param {Stage} stage
   * @param {(step: number) => string} linkTo The address of a step in the trees view.
   * @param {(attempt: URLSearchParams) => void} onChange
   */
  constructor(stage, linkTo, onChange) {
    this.#stage = stage;
    this.#linkTo = linkTo;
    this.#onChange = onChange;
    onClick("check", () => this.#check());
    onClick("clear", () => {
      checkpoint();
      this.#stage.closeEditor();
      if (this.#study) this.start(this.#study, new URLSearchParams());
    });
  }

  /**
   * @param {Study} study
   * @param {URLSearchParams} attempt
   */
  start(study, attempt) {
    this.#study = study;
    describeTask(study);
    if (!study.tree) return this.#showVerdict(TOO_LONG);
    this.#attempt = readAttempt(attempt, study.tree.nodes);
    this.#show();
  }

  #check() {
    const study = this.#study;
    if (!study?.tree) return;
    if (this.#stage.isEditing) this.#show(UNREADABLE);
    else this.#show(study.answer.trace_truncated ? TOO_LONG : mark(study, this.#attempt));
    this.#verdict.scrollIntoView({ block: "nearest" });
  }

  /** @param {Verdict} [verdict] */
  #show(verdict) {
    const tree = this.#study?.tree;
    if (!tree) return;
    this.#showVerdict(verdict);
    this.#onChange(writeAttempt(this.#attempt));
    const looks = plainLooks(tree, this.#attempt.cut);
    for (const look of looks.filter(({ state }) => state === "waiting")) look.edge = "seen";
    /** @type {(node: TreeNode) => boolean} */
    const takesValue = (node) => !node.isScored && looks[node.id].edge === "seen";
    for (const [node, { value, bound }] of this.#attempt.values) {
      const filled = { text: showBounded(value, bound), state: "done" };
      if (takesValue(node)) Object.assign(looks[node.id], filled);
    }
    this.#stage.show({
      look: (node) => looks[node.id],
      current: verdict?.at?.node ?? null,
      focus: verdict?.at?.node ?? null,
      hasHandles: true,
      edit: (node) => (takesValue(node) ? this.#editValue(node) : null),
      select: (node) => this.#togglePruned(node, looks[node.id].state === "pruned"),
      prune: (node) => this.#togglePruned(node, looks[node.id].state === "pruned"),
    });
  }

  /** @param {Verdict} [verdict] */
  #showVerdict(verdict) {
    const link = byId("show-step", HTMLAnchorElement);
    const { kind = "", heading = "Your turn", text = INVITATION, at } = verdict ?? {};
    this.#verdict.dataset.kind = kind;
    this.#verdict.replaceChildren(html("strong", {}, heading), " ", html("span", {}, text));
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
      text: given ? writeEntry(given) : "",
      advice: ADVICE,
      accept: (/** @type {string} */ text) => {
        const [entry, isBlank] = [readEntry(text), text.trim() === ""];
        if (entry) values.set(node, entry);
        else if (isBlank) values.delete(node);
        this.#show(entry || isBlank ? undefined : UNREADABLE);
        return entry !== null || isBlank;
      },
    };
  }
}

/**
 * Names the algorithm that the attempt is marked by.
 * @param {Study} study
 */
function describeTask({ request, tree }) {
  const prunes = request.algorithm !== "minimax";
  const names = tree?.hasChance ? ["expectiminimax", "Star1"] : ["minimax", "alpha-beta"];
  byId("task-algorithm", HTMLElement).textContent = names[Number(prunes)];
  byId("task-pruning", HTMLElement).hidden = !prunes;
  const note = byId("task-note", HTMLElement);
  note.hidden = !(prunes && tree?.hasChance);
  if (note.hidden || !tree) return;
  const values = tree.nodes.flatMap(({ isScored, isBeyond, source }) =>
    isScored && !isBeyond ? [toNumber(source.value ?? 0)] : [],
  );
  const range = [Math.min(...values), Math.max(...values)].map(showValue).join(" to ");
  note.textContent = `Star1 is alpha-beta that also prunes at chance nodes, as every leaf is from ${range}. If your course does not, set “Exercise” to Minimax.`;
}
