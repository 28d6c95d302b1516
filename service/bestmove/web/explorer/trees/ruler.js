// The size of the drawing's text, in whichever fonts this browser has. Sizes are in ems.

import { svg } from "../shell/dom.js";

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {[group: string, text: string]} Style The classes, in drawing.css, that choose a font.
 */

const EM_PX = 200;

/**
 * Measuring lays out the page, so each letter is measured once.
 * @type {Map<string, Size>}
 */
const letters = new Map();

/**
 * @param {string} line
 * @param {Style} style
 * @returns {Size}
 */
export function sizeOf(line, style) {
  const whole = { width: 0, height: 0 };
  for (const letter of line) {
    const key = `${style}/${letter}`;
    const size = letters.get(key) ?? measure(letter, style);
    letters.set(key, size);
    whole.width += size.width;
    whole.height = Math.max(whole.height, size.height);
  }
  return whole;
}

/**
 * @param {string} letter
 * @param {Style} style
 * @returns {Size}
 */
function measure(letter, [groupClass, textClass]) {
  // An ordinary space would collapse, with nothing beside it.
  const text = svg("text", { class: textClass, "font-size": EM_PX }, letter.replace(" ", "\u00a0"));
  const ruler = document.body.appendChild(svg("svg", {}, svg("g", { class: groupClass }, text)));
  const { width, height } = text.getBBox();
  ruler.remove();
  return { width: width / EM_PX, height: height / EM_PX };
}
