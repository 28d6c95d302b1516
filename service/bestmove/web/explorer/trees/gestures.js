// Pan and zoom by drag, pinch, wheel and button.

import { onClick } from "../shell/dom.js";

/** @import { Camera } from "./camera.js" */

const DRAG_FROM_PX = 5;
const ZOOM_STEP = 2;
const WHEEL_PX_TO_DOUBLE = 140;

/**
 * @param {SVGSVGElement} surface
 * @param {Camera} camera
 * @param {() => void} onMove
 */
export function watchGestures(surface, camera, onMove) {
  /** @type {(factor: number, clientX?: number) => void} */
  const zoom = (factor, clientX) => {
    camera.zoomBy(factor, clientX && clientX - surface.getBoundingClientRect().left);
    onMove();
  };
  /** @type {(right: number, down: number) => void} */
  const pan = (right, down) => {
    camera.pan(right, down);
    onMove();
  };

  onClick("zoom-in", () => zoom(ZOOM_STEP));
  onClick("zoom-out", () => zoom(1 / ZOOM_STEP));
  onClick("zoom-fit", () => {
    camera.fit();
    onMove();
  });
  surface.addEventListener("dblclick", (event) => {
    if (event.target === surface) zoom(ZOOM_STEP, event.clientX);
  });
  // The plain wheel is left to scroll the page. A trackpad's pinch arrives as Ctrl and the wheel.
  surface.addEventListener("wheel", (event) => {
    if (event.ctrlKey || event.metaKey)
      zoom(2 ** (-event.deltaY / WHEEL_PX_TO_DOUBLE), event.clientX);
    else if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) pan(-event.deltaX, 0);
    else return;
    event.preventDefault();
  });
  watchPointers(surface, pan, zoom);
}

/**
 * @param {SVGSVGElement} surface
 * @param {(right: number, down: number) => void} pan
 * @param {(factor: number, clientX: number) => void} zoom
 */
function watchPointers(surface, pan, zoom) {
  /** @type {Map<number, PointerEvent>} */
  const pressed = new Map();
  surface.addEventListener("pointerdown", (event) => {
    if (event.button === 0) pressed.set(event.pointerId, event);
  });
  for (const end of /** @type {const} */ (["pointerup", "pointercancel"])) {
    window.addEventListener(end, (event) => pressed.delete(event.pointerId));
  }
  surface.addEventListener("pointermove", (event) => {
    const before = pressed.get(event.pointerId);
    if (!before) return;
    const [right, down] = [event.clientX - before.clientX, event.clientY - before.clientY];
    const isDragging = surface.hasPointerCapture(event.pointerId);
    if (!isDragging && Math.hypot(right, down) < DRAG_FROM_PX) return;
    // Capturing also sends the closing click to the surface, so a drag selects no node.
    surface.setPointerCapture(event.pointerId);
    pressed.set(event.pointerId, event);
    const other = [...pressed.values()].find((each) => each !== event);
    if (other) zoom(distance(event, other) / distance(before, other), other.clientX);
    else pan(right, down);
  });
}

/**
 * @param {PointerEvent} one
 * @param {PointerEvent} other
 */
function distance(one, other) {
  return Math.max(1, Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY));
}
