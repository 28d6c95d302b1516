// The practice view's own part: the reader's attempt, and the verdict on it.

import { checkpoint } from "../shell/address.js";
import { fetchJson } from "../shell/api.js";
import { byId, html, onClick } from "../shell/dom.js";
import { Job } from "../shell/job.js";
import { counted, showValue, toNumber } from "../shell/numbers.js";
import { answersOf, readAttempt, readEntry, writeAttempt, writeEntry } from "./attempt.js";
import { titleOf } from "./model.js";
import { plainLooks, showBounded } from "./replay.js";
import { Versions } from "./undo.js";

/**
 * @import { MarkAnswer } from "../answers.d.ts"
 * @import { TreeNode } from "./model.js"
 * @import { Study } from "./search.js"
 * @import { Stage } from "./stage.js"
 *
 * @typedef {object} Verdict
 * @property {"right" | "wrong" | "unfinished"} kind
 * @property {string} heading
 * @property {string} text
 * @property {TreeNode} [node]
 * @property {number | null} [step] Of a mistake.
 */

const INVITATION = "Check at any time: you will see the first step that differs, and why.";
const ADVICE = "Type a number or a bound, such as 7, 1/3, >=8 or <=5.";

const UNREADABLE = notChecked(ADVICE);
const TOO_LARGE = notChecked("This tree is too large. Choose a smaller one.");

export class Practice {
  #stage;
  #onChange;
  #linkTo;
  #verdict = byId("verdict", HTMLElement);
  /** @type {Study | null} */
  #study = null;
  /** Which tree the study is of. */
  #source = "";
  #attempt = readAttempt(new URLSearchParams(), []);
  #marking = new Job(this.#verdict, ({ message }) => this.#show(notChecked(message)));
  versions = new Versions(
    () => writeAttempt(this.#attempt),
    (attempt) => this.#restore(attempt),
  );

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
      this.#restore(new URLSearchParams());
    });
  }

  /**
   * @param {Study} study
   * @param {string} source Which tree it is of.
   * @param {URLSearchParams} attempt
   */
  start(study, source, attempt) {
    if (source !== this.#source) this.versions.forget();
    [this.#study, this.#source] = [study, source];
    describeTask(study);
    if (!study.tree) return this.#showVerdict(TOO_LARGE);
    this.#attempt = readAttempt(attempt, study.tree.nodes);
    this.#show();
  }

  /** The study is out of date until the next `start`. */
  stop() {
    this.#marking.cancel();
    this.#study = null;
  }

  /** @param {URLSearchParams} attempt */
  #restore(attempt) {
    this.#stage.closeEditor();
    if (this.#study) this.start(this.#study, this.#source, attempt);
  }

  #check() {
    const study = this.#study;
    if (!study?.tree) return;
    /** @param {Verdict} verdict */
    const announce = (verdict) => {
      this.#show(verdict);
      this.#verdict.scrollIntoView({ block: "nearest" });
    };
    if (this.#stage.isEditing) return announce(UNREADABLE);
    const answers = answersOf(this.#attempt);
    const isEmpty = answers.pruned.length + Object.keys(answers.values).length === 0;
    const call = { path: "v1/trees/mark", body: { ...study.request, ...answers } };
    this.#marking.run(async (signal) => {
      announce(verdictOn(await fetchJson(call, signal), study, isEmpty));
    });
  }

  /**
   * A mark that is still on its way would be of an earlier attempt.
   * @param {Verdict} [verdict]
   */
  #show(verdict) {
    const tree = this.#study?.tree;
    if (!tree) return;
    this.#marking.cancel();
    this.#showVerdict(verdict);
    this.versions.note();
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
      current: verdict?.node ?? null,
      focus: verdict?.node ?? null,
      hasHandles: true,
      edit: (node) => (takesValue(node) ? this.#editValue(node) : null),
      select: (node) => this.#togglePruned(node, looks[node.id].state === "pruned"),
      prune: (node) => this.#togglePruned(node, looks[node.id].state === "pruned"),
    });
  }

  /** @param {Verdict} [verdict] */
  #showVerdict(verdict) {
    const link = byId("show-step", HTMLAnchorElement);
    const { kind = "", heading = "Your turn", text = INVITATION, step } = verdict ?? {};
    this.#verdict.dataset.kind = kind;
    this.#verdict.replaceChildren(html("strong", {}, heading), " ", html("span", {}, text));
    link.hidden = !step;
    if (step) link.href = this.#linkTo(step);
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
 * @param {string} text
 * @returns {Verdict}
 */
function notChecked(text) {
  return { kind: "unfinished", heading: "Not checked", text };
}

/**
 * @param {MarkAnswer} mark
 * @param {Study} study
 * @param {boolean} isEmpty Whether the attempt has no answer at all.
 * @returns {Verdict}
 */
function verdictOn({ mistake }, { answer, tree }, isEmpty) {
  const [text, node] = [mistake?.reason ?? "", tree?.at(mistake?.path ?? [])];
  if (isEmpty || mistake?.blank) {
    const heading = isEmpty ? "Nothing to check yet" : "Right so far";
    return { kind: "unfinished", heading, text, node };
  }
  if (mistake) {
    const { step } = mistake;
    return {
      kind: "wrong",
      heading: `First mistake${step ? `, at step ${step}` : ""}`,
      text,
      node,
      step,
    };
  }
  const leaves = counted(answer.comparisons.with_pruning, "leaf", "leaves");
  const work = `evaluates ${leaves} with ${counted(answer.stats.cutoffs, "cut")}`;
  const praise = `Every value and branch matches the search, which ${work}.`;
  return { kind: "right", heading: "All correct", text: praise };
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
