// Draws the part of a tree that is in view. Only nodes large enough to read become elements; the
// branches are one path for each style, so thousands of leaves cost little.

import { setAttributes, svg } from "../shell/dom.js";
import { clamp } from "../shell/numbers.js";
import { heightOf, makeGlyph, updateGlyph, widthOf } from "./glyphs.js";
import { boxOf, branchLabel, nameLabel, printLabels, windowLabel } from "./labels.js";

/**
 * @import { Camera } from "./camera.js"
 * @import { Look, Spot } from "./glyphs.js"
 * @import { Layout } from "./layout.js"
 * @import { Tree, TreeNode } from "./model.js"
 *
 * @typedef {object} Scene
 * @property {(node: TreeNode) => Look} look
 * @property {TreeNode | null} current The node to draw attention to.
 * @property {TreeNode | null} focus Where a folded tree is open. Null leaves it as it is.
 * @property {boolean} hasHandles Whether branches have a ring to select.
 */

const EDGE_STYLES = /** @type {const} */ (["pruned", "waiting", "seen", "active", "best"]);
const SCALE = { least: 0.45, noticed: 0.8 };
/** The pixels that a board leaves free: beside it for α and β, and above it for the branches. */
const AROUND_BOARD = { beside: 52, above: 22 };
const OVERSCAN = 60;
/** A share of the gap between levels. */
const LABEL_BELOW = 0.38;
/** A cross or a ring: its place as shares of its branch and of its node's room, and its radii. */
const MARK = { leastAlong: 0.5, mostAside: 0.4, ring: 7.5, reach: 14 };

/** Elements that last from one drawing to the next, so that they keep the focus and a click. */
class Pool {
  /** @type {Map<number, SVGGElement>} */
  #elements = new Map();
  /** @type {Set<number>} */
  #used = new Set();

  /** @param {(node: TreeNode) => SVGGElement} make */
  constructor(make) {
    this.make = make;
    this.layer = svg("g");
  }

  /** @param {TreeNode} node */
  take(node) {
    const element = this.#elements.get(node.id) ?? this.layer.appendChild(this.make(node));
    this.#elements.set(node.id, element);
    this.#used.add(node.id);
    return element;
  }

  /** Removes those not taken since the last sweep. */
  sweep() {
    for (const [id, element] of this.#elements) {
      if (this.#used.has(id)) continue;
      element.remove();
      this.#elements.delete(id);
    }
    this.#used.clear();
  }
}

export class Drawing {
  #camera;
  #branches = svg("g", { class: "backdrop" });
  #cuts = svg("path", { class: "cuts" });
  #labels = svg("g", { class: "labels", "aria-hidden": "true" });
  #levelNames = svg("g", { class: "levels", "aria-hidden": "true" });
  #glyphs = new Pool(makeGlyph);
  #handles = new Pool(({ id }) =>
    svg(
      "g",
      { class: "handle", "data-branch": id },
      svg("circle"),
      svg("circle", { r: MARK.ring }),
    ),
  );

  /**
   * @param {SVGSVGElement} surface
   * @param {Camera} camera
   */
  constructor(surface, camera) {
    this.#camera = camera;
    surface.append(
      this.#branches,
      this.#glyphs.layer,
      this.#handles.layer,
      this.#cuts,
      this.#labels,
      this.#levelNames,
    );
  }

  clear() {
    for (const layer of [this.#branches, this.#labels, this.#levelNames]) layer.replaceChildren();
    this.#cuts.removeAttribute("d");
    this.#glyphs.sweep();
    this.#handles.sweep();
  }

  /**
   * @param {Tree} tree
   * @param {Layout} layout
   * @param {Scene} scene
   * @param {TreeNode} cursor The node that is the tree's tab stop, which is always drawn.
   * @returns {boolean} Whether every level is large enough to read.
   */
  draw(tree, layout, scene, cursor) {
    const spots = this.#place(tree, layout, scene.current);
    const { labels, marks } = this.#drawBranches(scene, spots);
    const isReadable = [...spots.values()].every((spot) => spot.scale >= SCALE.least);
    const boxes = [];
    for (const [node, spot] of spots) {
      const isNoticed = spot.isCurrent || node === cursor;
      if (!isNoticed && (spot.scale < SCALE.least || !this.#isInView(spot, spot))) continue;
      if (spot.scale < SCALE.least) spot.scale = SCALE.noticed;
      const [glyph, look] = [this.#glyphs.take(node), scene.look(node)];
      updateGlyph(glyph, node, look, spot);
      glyph.tabIndex = node === cursor ? 0 : -1;
      boxes.push(boxOf(node, spot));
      labels.push(...nameLabel(node, spot), ...windowLabel(node, look, spot));
    }
    this.#labels.replaceChildren(...printLabels(labels, boxes, marks, this.#camera.width));
    this.#glyphs.sweep();
    this.#handles.sweep();
    this.#nameLevels(tree);
    return isReadable;
  }

  /**
   * A level's nodes share the scale at which its closest pair just fits.
   * @param {Tree} tree
   * @param {Layout} layout
   * @param {TreeNode | null} current
   * @returns {Map<TreeNode, Spot>}
   */
  #place(tree, { columns, room }, current) {
    const { slot, gap } = this.#camera;
    const rooms = room.map((each) => each * slot);
    const scales = tree.levels.map((row, level) => scaleFor(row, rooms[level], gap));
    // Where the whole tree can be read, its top should not dwarf its leaves.
    const inKeeping = Math.max(Math.min(...scales) * 1.25, SCALE.noticed);
    const spots = new Map();
    for (const [node, column] of columns) {
      spots.set(node, {
        x: this.#camera.x(column),
        y: this.#camera.y(node.level),
        scale: Math.min(scales[node.level], inKeeping),
        room: rooms[node.level],
        isCurrent: node.id === current?.id,
      });
    }
    return spots;
  }

  /**
   * Returns the labels that belong on the branches, and the space that their marks take.
   * @param {Scene} scene
   * @param {Map<TreeNode, Spot>} spots
   */
  #drawBranches(scene, spots) {
    const paths = new Map(["cuts", ...EDGE_STYLES].map((style) => [style, ""]));
    /** @type {(style: string, d: string) => void} */
    const add = (style, d) => void paths.set(style, paths.get(style) + d);
    const labels = [];
    const marks = [];
    for (const [node, to] of spots) {
      const from = node.parent && spots.get(node.parent);
      if (!from || !this.#isInView(from, to)) continue;
      const look = scene.look(node);
      const { d, x, y, scale, reach } = route(node, from, to);
      add(look.edge, d);
      if (look.isCut) add("cuts", cross(x, y, scale));
      if (to.scale < SCALE.least) continue;
      const hasRing = scene.hasHandles && !node.isBeyond && (look.isCut || look.state !== "pruned");
      if (hasRing) {
        const handle = this.#handles.take(node);
        const transform = `translate(${x} ${y}) scale(${scale})`;
        setAttributes(handle, { transform, "data-cut": String(look.isCut) });
        setAttributes(handle.children[0], { r: reach });
      }
      const side = 2 * MARK.ring * scale;
      if ((hasRing || look.isCut) && !node.sketch) marks.push({ x, y, width: side, height: side });
      const top = topOf(node, to);
      const share = (LABEL_BELOW * (to.y - from.y)) / (top.y - from.y);
      labels.push(...branchLabel(node, along(from, top, share), to.scale));
    }
    this.#branches.replaceChildren(
      ...EDGE_STYLES.map((style) => svg("path", { class: `edges ${style}`, d: paths.get(style) })),
    );
    setAttributes(this.#cuts, { d: paths.get("cuts") });
    for (const layer of [this.#branches, this.#cuts]) {
      layer.classList.toggle("dense", this.#camera.slot < 8);
    }
    return { labels, marks };
  }

  /** @param {Tree} tree */
  #nameLevels(tree) {
    const { gutter, height } = this.#camera;
    const names = tree.levels.flatMap((row, level) => {
      const players = new Set(row.filter((node) => !node.isScored).map((node) => node.player));
      const y = this.#camera.y(level);
      if (players.size !== 1 || y < 0 || y > height) return [];
      return [svg("text", { x: 12, y }, [...players][0])];
    });
    const backing = svg("rect", { width: gutter, height });
    this.#levelNames.replaceChildren(...(gutter ? [backing, ...names] : []));
  }

  /**
   * Whether the box from one spot to another, lower one is on the screen.
   * @param {Spot} top
   * @param {Spot} bottom
   */
  #isInView(top, bottom) {
    const { width, height } = this.#camera;
    const across =
      Math.max(top.x, bottom.x) > -OVERSCAN && Math.min(top.x, bottom.x) < width + OVERSCAN;
    return across && bottom.y > -OVERSCAN && top.y < height + OVERSCAN;
  }
}

/**
 * @param {TreeNode[]} row
 * @param {number} room Pixels between its closest pair.
 * @param {number} gap Pixels between levels.
 */
function scaleFor(row, room, gap) {
  const widest = row.reduce((most, node) => Math.max(most, widthOf(node)), 0);
  // Nodes grow more slowly than the gap between levels, which leaves room for their labels.
  if (!row[0].sketch) return Math.min(room / widest, 0.3 + gap / 145);
  const width = Math.max(Math.min(room, widest), room - AROUND_BOARD.beside);
  return Math.min(width / widest, (gap - AROUND_BOARD.above) / heightOf(row[0]));
}

/**
 * The path of the branch to a node, and a mark on it: its place, its scale, and how far it may reach
 * without touching the next. It is close to the node, so that it seems to belong to no other. A
 * branch between boards turns corners, so that it passes behind none of them.
 * @param {TreeNode} node
 * @param {Spot} from
 * @param {Spot} to
 */
function route(node, from, to) {
  const start = `M${from.x} ${from.y}`;
  const top = topOf(node, to).y;
  if (node.sketch) {
    const d = `${start}V${(from.y + to.y) / 2}H${to.x}V${to.y}`;
    return { d, x: to.x, y: top, scale: Math.min(to.scale, 1), reach: MARK.reach };
  }
  const share = Math.max(
    MARK.leastAlong,
    1 - (MARK.reach * to.scale) / (top - from.y),
    1 - (MARK.mostAside * to.room) / Math.abs(to.x - from.x),
  );
  const reach = Math.min(MARK.reach, (share * to.room) / to.scale / 2);
  const mark = along(from, topOf(node, to), share);
  return { d: `${start}L${to.x} ${top}V${to.y}`, ...mark, scale: to.scale, reach };
}

/**
 * Where the branch to a node meets it.
 * @param {TreeNode} node
 * @param {Spot} spot
 */
function topOf(node, spot) {
  return { ...spot, y: spot.y - (heightOf(node) * spot.scale) / 2 };
}

/**
 * The path of the mark on a branch that is cut.
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 */
function cross(x, y, scale) {
  const size = 11 * clamp(scale, 0.3, 1.3);
  return `M${x - size / 2} ${y - size / 2}l${size} ${size}m0 ${-size}l${-size} ${size}`;
}

/**
 * @param {Spot} from
 * @param {Spot} to
 * @param {number} share
 */
function along(from, to, share) {
  return { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
}
