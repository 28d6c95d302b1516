// Light or dark: the system's choice, until the reader makes one.

import { stored } from "./storage.js";

/** @param {HTMLButtonElement} button */
export function startTheme(button) {
  const chosen = stored("localStorage", "theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = () => (chosen.get() ? chosen.get() === "dark" : system.matches);
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    button.setAttribute("aria-pressed", String(isDark()));
  };
  button.addEventListener("click", () => {
    chosen.set(isDark() ? "light" : "dark");
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
