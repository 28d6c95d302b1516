// Buttons that copy.

import { html } from "./dom.js";

const NOTICE_MS = 2500;

/**
 * @param {HTMLButtonElement} button
 * @param {() => string} getText
 * @param {() => string} [getNotice] What the button says once it has copied.
 */
export function copyOnClick(button, getText, getNotice = () => "Copied") {
  const label = button.textContent;
  button.addEventListener("click", async () => {
    const copied = await copy(getText());
    button.focus();
    button.textContent = copied ? getNotice() : "Not copied";
    setTimeout(() => {
      button.textContent = label;
    }, NOTICE_MS);
  });
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // A page on plain HTTP, as on a classroom's network, has no clipboard API.
    const holder = html("textarea", { class: "unseen" }, text);
    document.body.append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    return copied;
  }
}
