// The tree on the screen, and what the pointer and the keyboard do to it.

import { byId, onClick } from "../shell/dom.js";
import { Camera } from "./camera.js";
import { Drawing } from "./drawing.js";
import { Editor } from "./editor.js";
import { watchGestures } from "./gestures.js";

/**
 * @import { Scene } from "./drawing.js"
 * @import { Edit } from "./editor.js"
 * @import { Tree, TreeNode } from "./model.js"
 *
 * @typedef {object} Actions
 * @property {(node: TreeNode) => Edit | null} edit How to edit a node's value, if it can be.
 * @property {(node: TreeNode) => void} select For a node that cannot be edited.
 * @property {(node: TreeNode) => void} [prune] For the branch to a node.
 */

export class Stage {
  #element = byId("stage", HTMLElement);
  #surface = byId("drawing", SVGSVGElement);
  #canvas = byId("canvas", HTMLElement);
  #notice = byId("stage-notice", HTMLElement);
  #camera = new Camera();
  #drawing = new Drawing(this.#surface, this.#camera);
  #editor = new Editor();
  /** @type {Tree | null} */
  #tree = null;
  /** @type {(Scene & Actions) | null} */
  #scene = null;
  #closeUp = onClick("close-up", () => {
    this.#camera.closeUp(this.#scene?.current?.column ?? 0);
    this.#draw();
  });
  #cursorId = 0;
  #frame = 0;

  constructor() {
    const surface = this.#surface;
    watchGestures(surface, this.#camera, () => this.#drawSoon());
    new ResizeObserver(() => this.#draw()).observe(this.#element);
    surface.addEventListener("click", (event) => this.#onClick(event));
    surface.addEventListener("keydown", (event) => this.#onKey(event));
    // A click leaves no node focused, so that the arrow keys go on stepping.
    surface.addEventListener("mousedown", (event) => {
      event.preventDefault();
      dropFocus();
    });
    onClick("full-screen", () => {
      if (document.fullscreenElement) document.exitFullscreen();
      else byId("lectern", HTMLElement).requestFullscreen().then(dropFocus);
    }).hidden = !document.fullscreenEnabled;
  }

  /**
   * A tree of the same shape as the last keeps the zoom and the focus.
   * @param {Tree | null} tree
   */
  setTree(tree) {
    if (tree?.shape !== this.#tree?.shape) {
      this.#editor.close();
      this.#drawing.clear();
      this.#closeUp.hidden = true;
      this.#cursorId = 0;
      if (tree) this.#camera.frame(tree);
    }
    this.#canvas.inert = false;
    this.#tree = tree;
    this.#scene = null;
  }

  /**
   * Puts a message over the tree, or takes it away.
   * @param {string} text
   */
  setNotice(text) {
    this.#notice.textContent = text;
    this.#notice.hidden = !text;
  }

  /** Dims the tree and takes no more input, until the next one is set. */
  freeze() {
    this.#editor.close();
    this.#canvas.inert = true;
  }

  /** @param {Scene & Actions} scene */
  show(scene) {
    if (scene.current && scene.current !== this.#scene?.current) this.#camera.reveal(scene.current);
    this.#scene = scene;
    this.#draw();
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { clientWidth, clientHeight } = this.#element;
    if (!this.#tree || !this.#scene || clientWidth === 0) return;
    const [camera, cursor] = [this.#camera, this.#tree.nodes[this.#cursorId]];
    camera.resize(clientWidth, clientHeight);
    this.#surface.classList.toggle("tall", camera.isTallerThanView);
    this.#closeUp.hidden = this.#drawing.draw(this.#tree, this.#scene, cursor);
    this.#editor.moveTo(camera.x(cursor.column), camera.y(cursor.level), clientWidth);
  }

  /** @param {MouseEvent} event */
  #onClick({ target }) {
    const hit = target instanceof Element && target.closest("[data-id], [data-branch]");
    if (!(hit instanceof SVGElement) || !this.#tree) return;
    const node = this.#tree.nodes[Number(hit.dataset.id ?? hit.dataset.branch)];
    if (hit.dataset.branch) this.#scene?.prune?.(node);
    else this.#activate(node, () => {});
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (!this.#tree || event.ctrlKey || event.metaKey || event.altKey) return;
    const { key } = event;
    const node = this.#tree.nodes[this.#cursorId];
    const refocus = () => this.#focus(node);
    if (key.startsWith("Arrow")) this.#focus(neighbour(this.#tree, node, key) ?? node);
    else if (key === "Enter" || key === " ") this.#activate(node, refocus);
    else if (/^[\d.-]$/.test(key) && this.#scene?.edit(node)) this.#activate(node, refocus, key);
    else if (key.toLowerCase() === "x") this.#scene?.prune?.(node);
    else if (key === "Escape") dropFocus();
    else return;
    event.preventDefault();
  }

  /**
   * @param {TreeNode} node
   * @param {() => void} onDone
   * @param {string} [firstKey]
   */
  #activate(node, onDone, firstKey) {
    this.#cursorId = node.id;
    const edit = this.#scene?.edit(node);
    if (edit) this.#editor.open(edit, onDone, firstKey);
    else this.#scene?.select(node);
    this.#draw();
  }

  /** @param {TreeNode} node */
  #focus(node) {
    this.#cursorId = node.id;
    this.#camera.reveal(node);
    this.#draw();
    const glyph = this.#surface.querySelector(`[data-id="${node.id}"]`);
    if (glyph instanceof SVGElement) glyph.focus({ preventScroll: true });
  }
}

/**
 * Up to the parent, down to the first child, or along the level.
 * @param {Tree} tree
 * @param {TreeNode} node
 * @param {string} arrow
 */
function neighbour(tree, node, arrow) {
  if (arrow === "ArrowUp") return node.parent;
  if (arrow === "ArrowDown") return node.children[0];
  const row = tree.levels[node.level];
  return row[row.indexOf(node) + (arrow === "ArrowLeft" ? -1 : 1)];
}

function dropFocus() {
  const focused = document.activeElement;
  if (focused instanceof HTMLElement || focused instanceof SVGElement) focused.blur();
}
