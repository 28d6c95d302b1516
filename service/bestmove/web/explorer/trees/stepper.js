// The trees view's own part: the search, one step at a time.

import { byId, figure, html } from "../shell/dom.js";
import { counted, exactly, nameMates, readValue, showCount } from "../shell/numbers.js";
import { titleOf } from "./model.js";
import { replay, showBounded } from "./replay.js";
import { Transport } from "./transport.js";

/**
 * @import { TreeAnswer, Value } from "../answers.d.ts"
 * @import { TreeNode } from "./model.js"
 * @import { Step, Study } from "./search.js"
 * @import { Stage } from "./stage.js"
 */

const HEADINGS = {
  enter: "Enter",
  leaf: "Evaluate",
  update: "Update",
  cut: "Cut",
  return: "Return",
  recall: "Recall",
};

export class Stepper {
  #stage;
  #onEdit;
  #transport;
  /** @type {Study | null} */
  #study = null;
  #isEditable = true;

  /**
   * @param {Stage} stage
   * @param {(node: TreeNode, value: Value) => void} onEdit
   * @param {() => void} onChange
   */
  constructor(stage, onEdit, onChange) {
    this.#stage = stage;
    this.#onEdit = onEdit;
    this.#transport = new Transport(() => {
      this.#show();
      onChange();
    });
  }

  /**
   * Starts at the step that is named, or else at the result.
   * @param {Study} study
   * @param {string | null} step
   * @param {boolean} isEditable
   */
  start(study, step, isEditable) {
    this.#study = study;
    this.#isEditable = isEditable;
    const cuts = study.steps.flatMap(({ event }, i) => (event === "cut" ? [i + 1] : []));
    const last = study.tree ? study.steps.length + 1 : 0;
    const wanted = Number.parseInt(step ?? "", 10);
    this.#transport.load(last, cuts, Number.isNaN(wanted) ? last : wanted);
  }

  stop() {
    this.#transport.pause();
  }

  /** @returns {string[][]} */
  state() {
    return this.#transport.isAtEnd ? [] : [["step", String(this.#transport.step)]];
  }

  #show() {
    const study = this.#study;
    if (!study) return;
    const { step, isAtEnd } = this.#transport;
    const current = study.steps[step - 1];
    this.#showFigures(study);
    if (isAtEnd) narrate("Result", describeResult(study.answer));
    else if (current) narrate(HEADINGS[current.event], nameMates(current.note), current.event);
    else narrate("Start", "Nothing is known yet. The search begins at the root.");
    if (!study.tree) return;
    const looks = replay(study, study.tree, step);
    this.#stage.show({
      look: (node) => looks[node.id],
      current: current?.node ?? null,
      focus: study.tree.at(isAtEnd ? study.answer.pv : lastExplored(study.steps, step - 1)),
      hasHandles: false,
      edit: (node) => (node.isScored && this.#isEditable ? this.#editLeaf(node) : null),
      select: (node) => {
        const entered = study.steps.findIndex((each) => each.node === node);
        if (entered >= 0) this.#transport.jump(entered + 1);
      },
    });
  }

  /** @param {Study} study */
  #showFigures({ answer, steps }) {
    const { step, isAtEnd } = this.#transport;
    const taken = steps.slice(0, step);
    const comparisons = isAtEnd ? answer.comparisons.with_pruning : taken.at(-1)?.comparisons;
    const cuts = isAtEnd ? answer.stats.cutoffs : taken.filter((s) => s.event === "cut").length;
    const leaves = showCount(Number(answer.comparisons.without_pruning));
    byId("tree-figures", HTMLElement).replaceChildren(
      figure("Value", isAtEnd ? showBounded(answer.value, answer.bound) : "?"),
      figure("Best move", isAtEnd ? (nameOfBest(answer) ?? "none") : "?"),
      figure("Comparisons", showCount(comparisons ?? 0), `of ${leaves}`),
      figure("Cuts", showCount(cuts)),
    );
  }

  /** @param {TreeNode} node */
  #editLeaf(node) {
    return {
      label: `Value of ${titleOf(node)}`,
      text: exactly(node.source.value ?? 0),
      advice: "Type a number, such as 7, −2.5, 1/3 or inf.",
      accept: (/** @type {string} */ text) => {
        const value = readValue(text);
        if (value !== null) this.#onEdit(node, value);
        return value !== null;
      },
    };
  }
}

/**
 * The result in a line.
 * @param {TreeAnswer} answer
 */
export function summarise(answer) {
  const value = showBounded(answer.value, answer.bound);
  const work = counted(answer.comparisons.with_pruning, "comparison");
  return `Value ${value}, best move ${nameOfBest(answer) ?? "none"}, ${work}.`;
}

/**
 * The path to a step's node, and on to the child that the search has just come back from.
 * @param {Step[]} steps
 * @param {number} index
 */
function lastExplored(steps, index) {
  const isArrival = (/** @type {Step} */ { event }) => ["enter", "leaf", "recall"].includes(event);
  const step = steps[index];
  if (!step || isArrival(step)) return step?.path ?? [];
  return steps.slice(0, index).findLast(({ node }) => node.parent === step.node)?.path ?? step.path;
}

/**
 * @param {string} heading
 * @param {string} sentence
 */
function narrate(heading, sentence, kind = "") {
  const line = byId("narration", HTMLElement);
  line.dataset.kind = kind;
  line.replaceChildren(html("strong", {}, heading), " ", html("span", {}, sentence));
}

/** @param {TreeAnswer} answer */
function nameOfBest({ best_move, best_move_name }) {
  return best_move_name ?? best_move?.toString();
}

/** @param {TreeAnswer} answer */
function describeResult(answer) {
  const { value, bound, comparisons, trace_truncated } = answer;
  const hedge = { exact: "", lower: "at least ", upper: "at most " }[bound];
  const best = nameOfBest(answer);
  const worth = `The root is worth ${hedge}${showBounded(value)}${best ? `, and the best move is ${best}` : ""}.`;
  const work = counted(comparisons.with_pruning, "leaf", "leaves");
  const plain = showCount(Number(comparisons.without_pruning));
  const caveat = trace_truncated ? " The trace stops early, so some nodes show no value." : "";
  return `${worth} The search evaluated ${work}; plain minimax evaluates ${plain}.${caveat}`;
}
