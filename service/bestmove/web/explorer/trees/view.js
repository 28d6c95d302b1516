// The trees and practice views. They share a form, a search and a stage.

import { addressOf, remember } from "../shell/address.js";
import { CurlPanel } from "../shell/curl.js";
import { byId, onClick } from "../shell/dom.js";
import { Job } from "../shell/job.js";
import { showCount } from "../shell/numbers.js";
import { AlgorithmList } from "./algorithms.js";
import { TreeForm } from "./form.js";
import { Practice } from "./practice.js";
import { MOST_LEAVES_DRAWN, savePicture, search, study, treeCall } from "./search.js";
import { Stage } from "./stage.js";
import { Stepper } from "./stepper.js";
import { writeTree } from "./text.js";

/**
 * @import { Value } from "../answers.d.ts"
 * @import { Problem } from "../shell/api.js"
 * @import { Tree, TreeNode } from "./model.js"
 *
 * @typedef {"trees" | "practice"} Mode
 */

const TOO_LARGE = `This tree is too large to draw: the page stops at ${showCount(MOST_LEAVES_DRAWN)} leaves.`;

export class TreeView {
  #element = byId("tree-view", HTMLElement);
  #algorithms = new AlgorithmList();
  #form = new TreeForm(() => this.#search());
  #curl = new CurlPanel(byId("tree-request", HTMLElement));
  #stage = new Stage();
  #modes = {
    trees: new Stepper(
      this.#stage,
      (node, value) => this.#editLeaf(node, value),
      () => this.#remember(),
    ),
    practice: new Practice(
      this.#stage,
      (step) => addressOf("trees", this.#params([["step", String(step)]])),
      () => this.#remember(),
    ),
  };
  #job = new Job(this.#element, (problem) => this.#refuse(problem));
  // A job of its own, so that asking a busy server again does not lose the step.
  #counting = new Job(byId("algorithms", HTMLElement), (problem) => this.#form.showError(problem));
  #saving = new Job(byId("save-svg", HTMLElement), (problem) => this.#form.showError(problem));
  /** @type {Mode} */
  #mode = "trees";
  /** @type {Tree | null} */
  #tree = null;
  /** The fields that both tabs' links were last given. */
  #linked = "";

  constructor() {
    onClick("save-svg", () => this.#saving.run((signal) => savePicture(this.#request(), signal)));
    for (const id of ["reseed", "new-exercise"]) {
      onClick(id, () => {
        this.#form.reseed();
        this.#search();
      });
    }
  }

  /**
   * @param {Mode} mode
   * @param {URLSearchParams} params
   */
  open(mode, params) {
    // The solution must not linger on the screen when an exercise opens.
    if (mode !== this.#mode) this.#stage.setTree(null);
    this.#mode = mode;
    this.#element.hidden = false;
    this.#element.dataset.showing = mode;
    this.#form.load(params);
    this.#search(params);
  }

  close() {
    this.#element.hidden = true;
    this.#job.cancel();
    this.#counting.cancel();
    this.#modes.trees.stop();
  }

  /** Practice is always of alpha-beta. */
  #request() {
    const request = this.#form.request();
    return this.#mode === "practice" ? { ...request, algorithm: undefined } : request;
  }

  /**
   * Searches what the form now describes. An edit of the old tree would overwrite that.
   * @param {URLSearchParams} [params] What the mode starts from, such as a step.
   */
  #search(params) {
    this.#stage.freeze();
    this.#refresh(params);
  }

  #refresh(params = this.#form.params()) {
    this.#modes.trees.stop();
    this.#form.fields.clearErrors();
    this.#algorithms.expect(this.#request());
    this.#counting.cancel();
    this.#link(params);
    this.#setUsable(false);
    this.#job.run((signal) => this.#load(params, signal));
  }

  /**
   * @param {URLSearchParams} params
   * @param {AbortSignal} signal
   */
  async #load(params, signal) {
    const request = this.#request();
    this.#curl.show(treeCall(request));
    const plain = await search(request, signal);
    if (plain.seed !== undefined && !this.#form.fields.get("random.seed").trim()) {
      // Every later request, and the link, must be about this same tree.
      this.#form.fields.set("random.seed", String(plain.seed));
      return this.#search();
    }
    const found = await study(request, plain, signal);
    this.#tree = found.tree;
    this.#stage.setTree(found.tree);
    this.#stage.setNotice(found.tree ? "" : TOO_LARGE);
    this.#setUsable(true);
    this.#modes[this.#mode].start(found, params);
    if (this.#mode === "practice") return;
    const hasChance = found.tree?.nodes.some((node) => node.player === "chance") ?? false;
    const leaves = Number(plain.comparisons.without_pruning);
    this.#counting.run((stop) => this.#algorithms.compare(request, leaves, hasChance, stop));
  }

  /**
   * What is on the screen belongs to the last request, and cannot be used while another is out.
   * @param {boolean} isUsable
   */
  #setUsable(isUsable) {
    for (const part of this.#element.querySelectorAll("[data-of-search]")) {
      part.toggleAttribute("inert", !isUsable);
    }
  }

  /** @param {Problem} problem */
  #refuse(problem) {
    this.#form.showError(problem);
    this.#stage.freeze();
    this.#stage.setNotice("There is an error in the form, so nothing was searched.");
  }

  /**
   * @param {TreeNode} node
   * @param {Value} value
   */
  #editLeaf(node, value) {
    if (!this.#tree) return;
    // The node may be of an earlier tree of the same shape, if an answer came during the edit.
    this.#tree.nodes[node.id].source.value = value;
    const first = this.#form.fields.get("root") === "min" ? "min" : "max";
    this.#form.setText(writeTree(this.#tree.root, first));
    this.#refresh();
  }

  /** @param {string[][]} more */
  #params(more) {
    const fields = this.#form.params();
    if (this.#mode === "practice") fields.delete("algorithm");
    return new URLSearchParams([...fields, ...more]);
  }

  #remember() {
    this.#link(this.#params(this.#modes[this.#mode].state()));
  }

  /**
   * The other mode's tab follows the tree, and keeps its own state for as long as that is the same.
   * @param {URLSearchParams} params
   */
  #link(params) {
    const shared = this.#form.params();
    shared.delete("algorithm");
    if (String(shared) !== this.#linked)
      remember(this.#mode === "trees" ? "practice" : "trees", shared);
    this.#linked = String(shared);
    remember(this.#mode, params);
  }
}
