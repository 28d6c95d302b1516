// The controls of the games view: which game, against what, and from which position.

import { byId, html, setAttributes } from "../shell/dom.js";
import { Fields } from "../shell/forms.js";
import { fieldValue } from "../shell/numbers.js";

/**
 * @import { GameInfo } from "../answers.d.ts"
 * @import { Problem } from "../shell/api.js"
 * @import { Options } from "./match.js"
 */

const FULL_STRENGTH = 10;
const LONGEST_LABEL = 24;

/**
 * The API's words about the fields that the one box stands for, and the page's own.
 * @type {[RegExp, string][]}
 */
const REWORDINGS = [
  [/moves\[\d+\], /, ""],
  [/ (Moves go in `moves`|Give a list of columns as "moves")\./, " Put moves on the next line."],
  [/"(position|moves)"/g, "the text"],
];

export class Setup {
  /** @type {GameInfo[]} */
  games = [];
  settings;
  pasted;
  /** What the page last wrote into the position box. Anything else there is the reader's. */
  #written = "";
  #box = byId("pasted", HTMLTextAreaElement);

  /**
   * @param {(name: string) => void} onChange
   * @param {() => void} onPaste
   */
  constructor(onChange, onPaste) {
    const form = byId("game-form", HTMLFormElement);
    this.settings = new Fields(form, () => {});
    this.pasted = new Fields(byId("position-form", HTMLFormElement), onPaste);
    this.#box.addEventListener("focus", () => this.#selectPosition());
    form.addEventListener("input", () => this.#nameLevel());
    // Some of the form's controls stand outside it, and their events do not pass through it.
    byId("game-view", HTMLElement).addEventListener("change", (event) => {
      const control = /** @type {HTMLInputElement} */ (event.target);
      if (control.form === form) onChange(control.name);
    });
  }

  /** @param {GameInfo[]} games */
  offer(games) {
    this.games = games;
    const choices = games.map((game, index) => {
      const { name, title } = game;
      const radio = html("input", { type: "radio", name: "game", value: name, form: "game-form" });
      radio.defaultChecked = index === 0;
      const isShared = games.some((other) => other !== game && labelOf(other) === labelOf(game));
      return html("label", { title }, radio, isShared ? capitalised(name) : labelOf(game));
    });
    byId("games", HTMLElement).replaceChildren(...choices);
  }

  /** @param {URLSearchParams} params */
  load(params) {
    this.settings.load(params);
    this.#describeGame();
    this.settings.load(params);
    this.#nameLevel();
  }

  /**
   * Goes to a game, with the options and the side that `params` give. The other settings stay.
   * @param {GameInfo} game
   * @param {URLSearchParams} params
   */
  changeGame(game, params) {
    this.load(new URLSearchParams([...this.preferences, ...params, ["game", game.name]]));
  }

  /** The settings that differ from the defaults, other than the game and its options. */
  get preferences() {
    return [...this.settings.changed()].filter(([name]) => !/^(game$|options\.)/.test(name));
  }

  get seat() {
    return ["side", this.settings.get("side")];
  }

  get showsValues() {
    return this.settings.get("values") !== "";
  }

  get game() {
    return this.games.find((game) => game.name === this.settings.get("game")) ?? this.games[0];
  }

  /** Fits the controls and their hints to the chosen game. */
  #describeGame() {
    const { board, options, position, move, rules, elo } = this.game;
    byId("game-options", HTMLElement).replaceChildren(...Object.entries(options).map(optionField));
    const paragraphs = rules.split(/\n\s*\n/).map((paragraph) => html("p", {}, paragraph));
    byId("rules-text", HTMLElement).replaceChildren(...paragraphs);
    byId("rules", HTMLElement).hidden = !rules;
    byId("elo-field", HTMLElement).hidden = !elo;
    setAttributes(byId("elo", HTMLElement), {
      ...elo,
      placeholder: elo && `${elo.min} to ${elo.max}`,
    });
    byId("position-hint", HTMLElement).textContent = `Positions: ${position}`;
    byId("move-hint", HTMLElement).textContent = `Moves: ${move}`;
    const [first = "First", second = "Second"] = this.game.sides.map((side) => board?.sides[side]);
    const seats = byId("side", HTMLSelectElement).options;
    [seats[0].text, seats[1].text] = [first, second];
    this.pasted.clearErrors();
  }

  /** @returns {Options} */
  get options() {
    const changed = [...this.settings.changed()]
      .filter(([name]) => name.startsWith("options."))
      .map(([name, text]) => [name.slice("options.".length), fieldValue(text)]);
    return changed.length ? Object.fromEntries(changed) : undefined;
  }

  /**
   * Offers a new game while the form's options are not those of the game on the board.
   * @param {Options} inUse
   */
  noteOptions(inUse) {
    const differs = Object.entries(this.game.options).some(
      ([name, option]) =>
        (this.options?.[name] ?? option.default) !== (inUse?.[name] ?? option.default),
    );
    byId("apply-options", HTMLElement).hidden = !differs;
  }

  get opponent() {
    const strength = this.#elo ? { elo: this.#elo } : { level: this.#number("level") };
    return { time_ms: this.#number("time_ms"), ...strength };
  }

  get #elo() {
    return this.game?.elo ? this.#number("elo") : undefined;
  }

  get analysis() {
    const algorithm = this.settings.changed().get("algorithm") ?? undefined;
    return { algorithm, depth: this.#number("depth"), time_ms: this.#number("time_ms") };
  }

  /**
   * Keeps the position box up to date, unless the reader is writing in it.
   * @param {string} position
   */
  showPosition(position) {
    if (this.pasted.get("position") !== this.#written || position === this.#written) return;
    this.pasted.set("position", position);
    this.#written = this.pasted.get("position");
    if (document.activeElement === this.#box) this.#selectPosition();
  }

  /** What is pasted then replaces the position that is there. */
  #selectPosition() {
    if (this.#box.value === this.#written) this.#box.select();
  }

  clearPasted() {
    this.pasted.load(new URLSearchParams());
    this.pasted.clearErrors();
    this.#written = "";
  }

  /**
   * An option that was refused goes back to its value in `options`.
   * @param {Options} options
   */
  clearErrors(options) {
    if (byId("game-error", HTMLElement).textContent) {
      for (const [name, option] of Object.entries(this.game.options)) {
        this.settings.set(`options.${name}`, String(options?.[name] ?? option.default));
      }
      this.noteOptions(options);
    }
    this.settings.clearErrors();
  }

  /**
   * Returns the error as it is shown.
   * @param {Problem} problem
   */
  showError({ code, field, message }) {
    const name = field.replace(/\[.*/, "");
    if (name === "position" || name === "moves") {
      const words = REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), message);
      return this.pasted.showError(byId("position-error", HTMLElement), words, "position");
    }
    if (code === "limit_reached" || name === "depth" || name === "algorithm") {
      return this.settings.showError(byId("analysis-error", HTMLElement), message, "depth");
    }
    return this.settings.showError(byId("game-error", HTMLElement), message, name);
  }

  /** @param {string} name */
  #number(name) {
    return fieldValue(this.settings.get(name));
  }

  #nameLevel() {
    const level = this.#number("level");
    const name = level === FULL_STRENGTH ? "Full strength" : `${level} of ${FULL_STRENGTH}`;
    const rating = this.game?.elo && this.game.ratings?.[Number(level) - 1];
    const rated =
      rating && level !== FULL_STRENGTH ? `, about ${Math.round(rating / 50) * 50} Elo` : "";
    byId("level-name", HTMLElement).textContent = this.#elo ? "By Elo" : name + rated;
  }
}

/**
 * A game's title up to any bracket, colon or comma, if that is short.
 * @param {GameInfo} game
 */
export function labelOf({ name, title }) {
  const [short] = title.split(/ \(|[:,]/);
  return short.length <= LONGEST_LABEL ? short : capitalised(name);
}

/**
 * An option that is 0 or 1 is a choice of no or yes.
 * @param {[string, GameInfo["options"][string]]} option
 */
function optionField([option, { default: value, min, max }]) {
  const name = `options.${option}`;
  const choices = ["No", "Yes"].map((text, index) =>
    html("option", { value: index, selected: index === value ? "" : null }, text),
  );
  const control =
    min === 0 && max === 1
      ? html("select", { name }, ...choices)
      : html("input", { type: "number", name, value, min, max });
  return html("label", {}, option.length > 1 ? capitalised(option) : option, control);
}

/** @param {string} text */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
