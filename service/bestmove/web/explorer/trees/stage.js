// The tree on the screen, and what the pointer and the keyboard do to it.

import { setWaiting } from "../shell/clicks.js";
import { byId, onClick } from "../shell/dom.js";
import { Camera } from "./camera.js";
import { Drawing } from "./drawing.js";
import { Editor } from "./editor.js";
import { watchGestures } from "./gestures.js";
import { fold, spread } from "./layout.js";

/**
 * @import { Scene } from "./drawing.js"
 * @import { Edit } from "./editor.js"
 * @import { Layout } from "./layout.js"
 * @import { Tree, TreeNode } from "./model.js"
 *
 * @typedef {object} Actions
 * @property {(node: TreeNode) => Edit | null} edit How to edit a node's value, if it can be.
 * @property {(node: TreeNode) => void} select For a node that cannot be edited.
 * @property {(node: TreeNode) => void} [prune] For the branch to a node.
 */

export class Stage {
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
    this.#camera.closeUp(this.#columnOf(this.#scene?.current));
    this.#draw();
  });
  /** Only a game's tree is ever folded. */
  #unfold = onClick("unfold", () => {
    this.#unfold.ariaPressed = String(this.#isFolded);
    this.#arrange();
    this.#draw();
  });
  /** @type {Layout | null} */
  #layout = null;
  /** Where a folded tree is open. */
  #focusId = 0;
  #cursorId = 0;
  #frame = 0;

  constructor() {
    const surface = this.#surface;
    watchGestures(surface, this.#camera, () => this.#drawSoon());
    new ResizeObserver(() => this.#draw()).observe(this.#canvas);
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
    const isAlike = tree && this.#tree && likeness(tree) === likeness(this.#tree);
    this.#tree = tree;
    this.#scene = null;
    if (!isAlike) {
      this.#editor.close();
      this.#drawing.clear();
      this.#closeUp.hidden = true;
      this.#cursorId = this.#focusId = 0;
    }
    this.#unfold.hidden = !tree?.root.sketch;
    const rows = tree?.root.sketch ? tree.levels.length : 0;
    byId("stage", HTMLElement).style.setProperty("--rows-of-boards", String(rows));
    this.#canvas.inert = false;
    setWaiting(this.#canvas, false);
    this.#arrange(!isAlike);
  }

  /**
   * Puts a message over the tree, or takes it away.
   * @param {string} text
   */
  setNotice(text) {
    this.#notice.textContent = text;
    this.#notice.hidden = !text;
  }

  /** Takes no input until the next tree is set. */
  freeze() {
    this.#editor.close();
    setWaiting(this.#canvas, true);
  }

  /** @param {string} why There is no next tree. */
  refuse(why) {
    this.#editor.close();
    this.#canvas.inert = true;
    this.setNotice(why);
  }

  get isEditing() {
    return this.#editor.isOpen;
  }

  closeEditor() {
    this.#editor.close();
  }

  /** @param {Scene & Actions} scene */
  show(scene) {
    const isMoved = scene.current !== this.#scene?.current;
    if (scene.focus && (isMoved || scene.focus !== this.#scene?.focus)) this.#openAt(scene.focus);
    if (scene.current && isMoved) this.#reveal(scene.current);
    this.#scene = scene;
    this.#draw();
  }

  get #isFolded() {
    return !this.#unfold.hidden && this.#unfold.ariaPressed !== "true";
  }

  #arrange(reframes = true) {
    const tree = this.#tree;
    if (!tree) return;
    this.#layout = this.#isFolded ? fold(tree, tree.nodes[this.#focusId]) : spread(tree);
    if (!this.#layout.columns.has(tree.nodes[this.#cursorId])) this.#cursorId = 0;
    if (reframes) this.#camera.frame(tree, this.#layout);
  }

  /** @param {TreeNode} node */
  #openAt(node) {
    this.#focusId = node.id;
    if (this.#isFolded) this.#arrange(false);
  }

  /** @param {TreeNode | null | undefined} node */
  #columnOf(node) {
    return (node && this.#layout?.columns.get(node)) ?? 0;
  }

  /** @param {TreeNode} node */
  #reveal(node) {
    this.#camera.reveal(this.#columnOf(node), node.level);
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() => this.#draw());
  }

  #draw() {
    const { clientWidth, clientHeight } = this.#canvas;
    if (!this.#tree || !this.#layout || !this.#scene || clientWidth === 0) return;
    const [camera, cursor] = [this.#camera, this.#tree.nodes[this.#cursorId]];
    camera.resize(clientWidth, clientHeight);
    this.#surface.classList.toggle("tall", camera.isTallerThanView);
    this.#closeUp.hidden = this.#drawing.draw(this.#tree, this.#layout, this.#scene, cursor);
    this.#editor.moveTo(camera.x(this.#columnOf(cursor)), camera.y(cursor.level), clientWidth);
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
    if (this.#canvas.hasAttribute("data-waiting")) return;
    const { key } = event;
    const node = this.#tree.nodes[this.#cursorId];
    const refocus = () => this.#focus(node);
    if (key.startsWith("Arrow")) this.#focus(neighbour(this.#tree, node, key) ?? node);
    else if (key === "Enter" || key === " ") this.#activate(node, refocus);
    else if (/^[\d.<>≤≥-]$/.test(key) && this.#scene?.edit(node))
      this.#activate(node, refocus, key);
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
    this.#openAt(node);
    this.#cursorId = node.id;
    const edit = this.#scene?.edit(node);
    if (edit) this.#editor.open(edit, onDone, firstKey);
    else this.#scene?.select(node);
    if (this.#isFolded) this.#reveal(node);
    this.#draw();
  }

  /** @param {TreeNode} node */
  #focus(node) {
    this.#openAt(node);
    this.#cursorId = node.id;
    this.#reveal(node);
    this.#draw();
    const glyph = this.#surface.querySelector(`[data-id="${node.id}"]`);
    if (glyph instanceof SVGElement) glyph.focus({ preventScroll: true });
  }
}

/**
 * Equal for trees whose glyphs can serve each other.
 * @param {Tree} tree
 */
function likeness({ shape, root }) {
  return `${shape} ${root.source.position}`;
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
