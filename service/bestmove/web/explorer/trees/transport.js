// The controls that move through a trace: buttons, the slider, the keys and the clock.

import { byId, isClaimed, onClick, setIdle } from "../shell/dom.js";
import { clamp, showCount } from "../shell/numbers.js";

export class Transport {
  step = 0;
  #last = 0;
  /** @type {number[]} */
  #cuts = [];
  #timer = 0;
  #onStep;
  #slider = byId("step", HTMLInputElement);
  #playButton = onClick("step-play", () => this.#togglePlay());
  #cutButton = onClick("step-cut", () => this.#jumpToCut());
  #backward = [
    onClick("step-first", () => this.jump(0)),
    onClick("step-back", () => this.jump(this.step - 1)),
  ];
  #forward = [
    onClick("step-last", () => this.jump(this.#last)),
    onClick("step-forward", () => this.jump(this.step + 1)),
  ];

  /** @param {() => void} onStep */
  constructor(onStep) {
    this.#onStep = onStep;
    this.#slider.addEventListener("input", () => this.jump(this.#slider.valueAsNumber));
    document.addEventListener("keydown", (event) => this.#onKey(event));
  }

  get isAtEnd() {
    return this.step === this.#last;
  }

  /**
   * @param {number} last
   * @param {number[]} cuts The steps that are cuts.
   * @param {number} step
   */
  load(last, cuts, step) {
    this.#last = last;
    this.#cuts = cuts;
    this.#slider.max = String(last);
    setIdle(this.#cutButton, cuts.length === 0);
    setIdle(this.#playButton, last === 0);
    this.jump(step);
  }

  /** @param {number} step */
  jump(step) {
    this.pause();
    this.#go(step);
  }

  pause() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.#playButton.textContent = "Play";
  }

  /** After the last cut comes the first again. */
  #jumpToCut() {
    this.jump(this.#cuts.find((cut) => cut > this.step) ?? this.#cuts[0] ?? this.step);
  }

  #togglePlay() {
    if (this.#timer) return this.pause();
    this.#playButton.textContent = "Pause";
    this.#playFrom(this.isAtEnd ? 1 : this.step + 1);
  }

  /** @param {number} step */
  #playFrom(step) {
    this.#go(step);
    if (this.isAtEnd) return this.pause();
    const pace = Number(byId("pace", HTMLSelectElement).value);
    // A cut's reason is the longest sentence, and the one that matters most.
    const pause = this.#cuts.includes(step) ? pace * 3 : pace;
    this.#timer = setTimeout(() => this.#playFrom(step + 1), pause);
  }

  /** @param {number} step */
  #go(step) {
    this.step = clamp(step, 0, this.#last);
    const place = `${showCount(this.step)} of ${showCount(this.#last)}`;
    this.#slider.valueAsNumber = this.step;
    this.#slider.ariaValueText = place;
    byId("step-count", HTMLElement).textContent = place;
    for (const button of this.#backward) setIdle(button, this.step === 0);
    for (const button of this.#forward) setIdle(button, this.isAtEnd);
    this.#onStep();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { key } = event;
    const isUsable = this.#slider.offsetParent && !this.#slider.closest("[inert], [data-waiting]");
    if (isClaimed(event) || !isUsable) return;
    // A presenter's remote sends Page Up and Page Down, which otherwise should scroll.
    const paging = document.fullscreenElement ? key : "";
    if (key === "ArrowRight" && event.shiftKey) this.#jumpToCut();
    else if (key === "ArrowRight" || paging === "PageDown") this.jump(this.step + 1);
    else if (key === "ArrowLeft" || paging === "PageUp") this.jump(this.step - 1);
    else if (key === "Home") this.jump(0);
    else if (key === "End") this.jump(this.#last);
    else if (key === " ") this.#togglePlay();
    else return;
    event.preventDefault();
  }
}
