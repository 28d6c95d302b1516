// The trees and practice views. They share a form, a search and a stage.

import { addressOf, remember } from "../shell/address.js";
import { dropClick, releaseClick, setWaiting } from "../shell/clicks.js";
import { copyOnClick } from "../shell/clipboard.js";
import { CurlPanel } from "../shell/curl.js";
import { Digest } from "../shell/digest.js";
import { byId, onClick } from "../shell/dom.js";
import { Job } from "../shell/job.js";
import { setMateValue, showCount } from "../shell/numbers.js";
import { Shelf } from "../shell/storage.js";
import { AlgorithmList } from "./algorithms.js";
import { ATTEMPT_FIELDS } from "./attempt.js";
import { TreeForm } from "./form.js";
import { Practice } from "./practice.js";
import * as service from "./search.js";
import { Stage } from "./stage.js";
import { Stepper, summarise } from "./stepper.js";
import { editInPlace, writeTree } from "./text.js";
import { Undo } from "./undo.js";

/**
 * @import { Value } from "../answers.d.ts"
 * @import { Problem } from "../shell/api.js"
 * @import { TreeNode } from "./model.js"
 * @import { Study } from "./search.js"
 *
 * @typedef {"trees" | "practice"} Mode
 */

const TOO_LARGE = `This tree is too large to draw: the page stops at ${showCount(service.MOST_LEAVES_DRAWN)} leaves.`;

export class TreeView {
  #element = byId("tree-view", HTMLElement);
  #algorithms = new AlgorithmList();
  #form = new TreeForm((isEdit) => this.#search(isEdit));
  #curl = new CurlPanel(byId("tree-request", HTMLElement));
  #digest = new Digest(byId("tree-form", HTMLElement), byId("lectern", HTMLElement));
  #stage = new Stage();
  #stepper = new Stepper(
    this.#stage,
    (node, value) => this.#editLeaf(node, value),
    () => this.#link(this.#stepper.state()),
  );
  #practice = new Practice(
    this.#stage,
    (step) => this.#addressOfStep(step),
    (attempt) => {
      this.#attempts.set(this.#source, attempt);
      this.#link();
    },
  );
  #undo = new Undo(this.#form.textBox, this.#form.versions, () =>
    this.#mode === "trees" ? this.#form.versions : this.#practice.versions,
  );
  /** By the fields that say which tree it is. */
  #attempts = new Shelf("attempts");
  #job = new Job(this.#element, (problem) => this.#refuse(problem));
  // A job of its own, so that asking a busy server again does not lose the step.
  #counting = new Job(byId("algorithms", HTMLElement), (problem) => this.#form.showError(problem));
  #saving = new Job(byId("save-svg", HTMLElement), (problem) => this.#form.showError(problem));
  /** @type {Mode} */
  #mode = "trees";
  /** @type {Study | null} */
  #study = null;
  /** Which tree the study is of. */
  #source = "";
  /**
   * The fields that the trees tab's link was last given.
   * @type {string | null}
   */
  #linked = null;

  constructor() {
    onClick("save-svg", () => {
      const request = this.#study?.request ?? {};
      this.#saving.run((signal) => service.savePicture(request, this.#form.game(), signal));
    });
    for (const id of ["reseed", "new-exercise"]) {
      onClick(id, () => {
        this.#form.update({ source: "random", "random.seed": "" });
        this.#search();
      });
    }
    const blank = () => new URL(addressOf("practice", this.#exercise()), location.href).href;
    copyOnClick(byId("copy-blank", HTMLButtonElement), blank);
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
    const attempt = new URLSearchParams([...params].filter(([n]) => ATTEMPT_FIELDS.includes(n)));
    if (mode === "practice") this.#attempts.set(String(this.#form.source()), attempt);
    this.#search(false, params.get("step"));
  }

  close() {
    this.#element.hidden = true;
    this.#job.cancel();
    this.#counting.cancel();
    this.#practice.stop();
    this.#stepper.stop();
    setMateValue();
  }

  get showsAttempt() {
    return !this.#element.hidden && this.#mode === "practice" && this.#attempt().size > 0;
  }

  #request() {
    const request = this.#form.request();
    if (this.#mode === "trees") return request;
    return { ...request, algorithm: this.#form.params().get("exercise") ?? undefined };
  }

  /**
   * Searches what the form now describes. An edit of the old tree would overwrite that.
   * @param {boolean} isEdit Whether it is the last tree with its text changed.
   * @param {string | null} step
   */
  #search(isEdit = false, step = null) {
    this.#stage.freeze();
    this.#refresh(isEdit, step);
  }

  /**
   * @param {boolean} isEdit
   * @param {string | null} step
   */
  #refresh(isEdit, step = null) {
    this.#stepper.stop();
    this.#practice.stop();
    this.#form.fields.clearErrors();
    this.#algorithms.expect(String(this.#exercise()));
    this.#counting.cancel();
    this.#link(step ? [["step", step]] : []);
    this.#setState("waiting");
    this.#job.run((signal) => this.#load(isEdit, step, signal));
  }

  /**
   * @param {boolean} isEdit
   * @param {string | null} step
   * @param {AbortSignal} signal
   */
  async #load(isEdit, step, signal) {
    const [request, game] = [this.#request(), this.#form.game()];
    this.#curl.show(game ? service.searchTreeCall(game) : service.treeCall(request));
    const played = game && (await service.fetchGameTree(game, signal));
    if (played) Object.assign(request, { tree: played.tree });
    const plain = await service.search(request, signal);
    if (this.#form.needsSeed) {
      // Every later request, and the link, must be about this same tree.
      this.#form.setSeed(String(plain.seed));
      return this.#search();
    }
    const found = await service.study(request, plain, played?.boards, signal);
    const keepsAttempt = isEdit && this.#study?.tree && found.tree?.isEditOf(this.#study.tree);
    if (keepsAttempt && this.#attempt().size === 0) {
      this.#attempts.set(String(this.#form.source()), this.#attempts.get(this.#source));
    }
    // In practice the reader types the numbers.
    setMateValue(this.#mode === "trees" ? played?.mateValue : undefined);
    this.#show(found, step);
    if (this.#mode === "trees") this.#counting.run((stop) => this.#algorithms.compare(found, stop));
    releaseClick();
  }

  /**
   * @param {Study} study
   * @param {string | null} step
   */
  #show(study, step) {
    [this.#study, this.#source] = [study, String(this.#form.source())];
    this.#stage.setTree(study.tree);
    this.#stage.setNotice(study.tree ? "" : TOO_LARGE);
    this.#setState("ready");
    this.#form.showRoot(study.tree?.root.source.player);
    if (this.#mode === "trees") this.#stepper.start(study, step, !this.#form.game());
    else this.#practice.start(study, this.#source, this.#attempt());
    this.#digest.show(this.#mode === "trees" ? summarise(study.answer) : "The exercise is ready.");
  }

  /**
   * What is on the screen belongs to the last request, and is of use only once that is answered.
   * @param {"waiting" | "ready" | "refused"} state
   */
  #setState(state) {
    for (const part of this.#element.querySelectorAll("[data-of-search]")) {
      setWaiting(part, state === "waiting");
      part.toggleAttribute("inert", state === "refused");
    }
  }

  /** @param {Problem} problem */
  #refuse(problem) {
    const message = this.#form.showError(problem);
    dropClick();
    this.#setState("refused");
    this.#form.showRoot(undefined);
    this.#stage.refuse(`Nothing was searched. ${message}`);
    this.#digest.show(message);
  }

  /**
   * @param {TreeNode} node
   * @param {Value} value
   */
  #editLeaf({ id }, value) {
    const tree = this.#study?.tree;
    if (!tree) return;
    // The node may be of an earlier tree of the same shape, if an answer came during the edit.
    const leaf = tree.nodes[id];
    const edited = editInPlace(this.#form.text, tree, leaf, value);
    leaf.source.value = value;
    const rewritten = {
      source: "text",
      tree: writeTree(tree.root, this.#form.root),
      branching: "",
    };
    this.#form.update(edited ? { tree: edited } : rewritten);
    this.#refresh(true);
  }

  /** The tree and its options, as practice has them. */
  #exercise() {
    const params = this.#form.params();
    params.delete("algorithm");
    return params;
  }

  #attempt() {
    return this.#attempts.get(String(this.#form.source()));
  }

  /** @param {number} step */
  #addressOfStep(step) {
    const params = this.#exercise();
    if (params.has("exercise")) params.set("algorithm", String(params.get("exercise")));
    params.set("step", String(step));
    return addressOf("trees", params);
  }

  /**
   * Both tabs follow the tree. The trees tab keeps its algorithm and step while that is the same.
   * @param {string[][]} step
   */
  #link(step = []) {
    const exercise = this.#exercise();
    remember("practice", new URLSearchParams([...exercise, ...this.#attempt()]));
    if (this.#mode === "trees" || String(exercise) !== this.#linked) {
      remember("trees", new URLSearchParams([...this.#form.params(), ...step]));
    }
    this.#linked = String(exercise);
    this.#undo.refresh();
  }
}
