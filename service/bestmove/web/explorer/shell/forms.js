// Forms hold the settings. The address lists those that differ from the form's defaults.

import { setAttributes } from "./dom.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

export class Fields {
  #form;

  /**
   * @param {HTMLFormElement} form
   * @param {() => void} onSubmit
   */
  constructor(form, onSubmit) {
    this.#form = form;
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      onSubmit();
    });
  }

  /** @param {string} name */
  get(name) {
    return String(new FormData(this.#form).get(name) ?? "");
  }

  /**
   * A value that a list does not offer leaves the list as it is.
   * @param {string} name
   * @param {string} value
   */
  set(name, value) {
    for (const control of this.#controls().filter((each) => each.name === name)) {
      if (isToggle(control)) {
        if (control.type === "checkbox" || control.value === value) {
          control.checked = control.value === value;
        }
      } else if (offers(control, value)) {
        control.value = value;
      }
    }
  }

  /** @param {URLSearchParams} params */
  load(params) {
    this.#form.reset();
    for (const [name, value] of params) this.set(name, value);
  }

  /** The values that differ from the defaults. */
  changed() {
    const params = new URLSearchParams();
    for (const control of this.#controls()) {
      if (!isToggle(control)) {
        if (control.value !== defaultOf(control)) params.set(control.name, control.value);
      } else if (control.checked !== control.defaultChecked) {
        params.set(control.name, this.get(control.name) || "off");
      }
    }
    return params;
  }

  /**
   * Writes an error into `place`, ties it to the control called `name`, and returns its words.
   * @param {HTMLElement} place
   * @param {string} message
   * @param {string} name
   */
  showError(place, message, name) {
    place.textContent = this.reword(message);
    const control = this.#controls().find((each) => each.name === name && !isToggle(each));
    if (control) setAttributes(control, { "aria-invalid": "true", "aria-describedby": place.id });
    if (this.#form.contains(document.activeElement)) place.scrollIntoView({ block: "nearest" });
    return place.textContent;
  }

  /**
   * Puts the labels of controls in place of the API's names for them.
   * @param {string} message
   */
  reword(message) {
    /** @type {Map<string, string>} */
    const labels = new Map();
    for (const control of this.#controls()) {
      labels.set(isToggle(control) ? control.value : control.name, labelOf(control));
    }
    return message.replace(/"([\w.]+)(?:\[\d+\])?"/g, (quoted, name) =>
      labels.get(name) ? `“${labels.get(name)}”` : quoted,
    );
  }

  clearErrors() {
    for (const place of this.#form.querySelectorAll(".error")) place.textContent = "";
    for (const control of this.#controls()) {
      setAttributes(control, { "aria-invalid": null, "aria-describedby": null });
    }
  }

  #controls() {
    return /** @type {Control[]} */ ([...this.#form.elements]).filter((control) => control.name);
  }
}

/**
 * @param {Control} control
 * @returns {control is HTMLInputElement & {type: "radio" | "checkbox"}}
 */
function isToggle(control) {
  return control.type === "radio" || control.type === "checkbox";
}

/**
 * @param {Control} control
 * @param {string} value
 */
function offers(control, value) {
  if (!(control instanceof HTMLSelectElement)) return true;
  return [...control.options].some((option) => option.value === value);
}

/** @param {Control} control */
function labelOf(control) {
  return control.dataset.title ?? control.labels?.[0]?.firstChild?.textContent?.trim() ?? "";
}

/** @param {Control} control */
function defaultOf(control) {
  if (!(control instanceof HTMLSelectElement)) return control.defaultValue;
  const options = [...control.options];
  return (options.find((option) => option.defaultSelected) ?? options[0]).value;
}
