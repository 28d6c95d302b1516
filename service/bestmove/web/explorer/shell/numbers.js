// Numbers as people type and read them.

/** @import { Value } from "../answers.d.ts" */

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/;

/** No forced win is as far away as this. */
const MOST_PLIES = 1000;

/** While a game's search is shown: a forced win is worth this less its plies. */
let mateValue = Infinity;

/** @param {number} [value] Without one, all values are shown as numbers. */
export function setMateValue(value = Infinity) {
  mateValue = value;
}

/**
 * Writes "M2" for each number that stands for a forced win in two moves.
 * @param {string} text
 */
export function nameMates(text) {
  return text.replace(/(?<![\d.])\d+(?!\.?\d)/g, (digits) => {
    const plies = mateValue - Number(digits);
    return plies >= 0 && plies < MOST_PLIES ? `M${Math.ceil(plies / 2)}` : digits;
  });
}

/**
 * Reads "3", "−2.5", "7/3" or "-∞". Anything else is null.
 * @param {string} text
 * @returns {Value | null}
 */
export function readValue(text) {
  const plain = text.trim().toLowerCase().replace(/[−–]/g, "-");
  if (/^[+-]?(∞|inf|infinity)$/.test(plain)) return plain.startsWith("-") ? "-inf" : "inf";
  const parts = plain.split("/");
  if (parts.length > 2 || !parts.every((part) => DECIMAL.test(part.trim()))) return null;
  const number = Number(parts[0]) / Number(parts[1] ?? 1);
  return Number.isFinite(number) ? number : null;
}

/**
 * A field of a request: absent if blank, a number if it is one, and otherwise the text itself, so
 * that the server says what is wrong with it.
 * @param {string} text
 */
export function fieldValue(text) {
  const digits = text.trim();
  if (digits === "") return undefined;
  // A long seed has more digits than a double, and rounding it would give another tree.
  if (/^[1-9]\d{15,}$/.test(digits)) return /** @type {any} */ (JSON).rawJSON?.(digits) ?? digits;
  return readValue(text) ?? text;
}

/** @param {Value} value */
export function toNumber(value) {
  if (typeof value === "number") return value;
  return value === "inf" ? Infinity : -Infinity;
}

/**
 * A value in full, which reads back as the same value.
 * @param {Value} value
 */
export function exactly(value) {
  const isWhole = typeof value === "number" && Number.isInteger(value) && Math.abs(value) < 2 ** 63;
  return String(isWhole ? BigInt(value) : value);
}

/**
 * A value for the eye. Fractions keep three decimals, or three digits if they are small.
 * @param {Value} value
 */
export function showValue(value) {
  const isFraction = typeof value === "number" && !Number.isInteger(value);
  const short = isFraction && (Math.abs(value) < 1 ? value.toPrecision(3) : value.toFixed(3));
  return nameMates(exactly(short ? Number(short) : value))
    .replace("inf", "∞")
    .replace("-", "−");
}

/** @param {number} count */
export function showCount(count) {
  return count.toLocaleString("en");
}

/**
 * @param {number} count
 * @param {string} one
 */
export function counted(count, one, many = `${one}s`) {
  return `${showCount(count)} ${count === 1 ? one : many}`;
}

/**
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
