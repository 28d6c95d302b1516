// Starts the page, and shows the view that the address names.

import { GameView } from "./games/view.js";
import { currentLink, TABS, watchAddress } from "./shell/address.js";
import { copyOnClick } from "./shell/clipboard.js";
import { byId, setAttributes } from "./shell/dom.js";
import { startTheme } from "./shell/theme.js";
import { TreeView } from "./trees/view.js";

const trees = new TreeView();
const games = new GameView();

startTheme(byId("theme", HTMLButtonElement));
copyOnClick(byId("copy-link", HTMLButtonElement), currentLink, () =>
  trees.showsAttempt ? "Copied, with your answers" : "Copied",
);
watchAddress((view, params) => {
  for (const [name, tab] of Object.entries(TABS)) {
    setAttributes(tab, { "aria-current": name === view ? "page" : null });
  }
  document.title = `${TABS[view].textContent} · bestmove`;
  if (view === "games") {
    trees.close();
    games.open(params);
  } else {
    games.close();
    trees.open(view, params);
  }
});
