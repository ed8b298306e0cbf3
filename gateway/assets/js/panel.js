// The page's one dialog. A button's `data-panel` names what the server is to render into it.

import { asDialog } from "./dialog.js";
import { rememberOpener, returnFocus } from "./focus.js";
import { fetchPage } from "./live.js";
import { morphChildren } from "./morph.js";
import { message, notify } from "./notices.js";

export const panel = asDialog(document.getElementById("panel"));
const content = document.getElementById("panel-content");

let shown = "";
/** @type {object | undefined} */
let shownRequest;
let latest = 0;
let loading = 0;

/** @returns {string} What is shown, under /panels/. */
export const panelAddress = () => shown;
/** @returns {boolean} */
export const isLoading = () => loading > 0;

/**
 * @param {string} address Under /panels/.
 * @param {object} [request] For a panel that shows the answer to a call.
 * @returns {Promise<boolean>} Whether it is now shown.
 */
export async function openPanel(address, request) {
  const sequence = ++latest;
  loading += 1;
  const answer = await fetchPage(`/panels/${address}`, request).finally(() => (loading -= 1));
  const main = answer && answer.page.querySelector("main");
  if (sequence !== latest) return false;
  if (!main || (panel.open && answer.failed)) {
    if (address !== shown) notify(message(main ? "unavailable" : "offline"));
    return false;
  }

  const another = address.split("?")[0] !== shown.split("?")[0];
  if (another) content.textContent = "";
  shown = address;
  shownRequest = request;
  morphChildren(content, main);
  if (!panel.open) panel.showModal();
  if (another || !panel.contains(document.activeElement)) (content.querySelector("[autofocus]") || content).focus();
  return true;
}

export async function reloadPanel() {
  if (panel.open) await openPanel(shown, shownRequest);
}

export function focusPanel() {
  content.focus();
}

export function closePanel() {
  panel.close();
}

panel.addEventListener("close", () => {
  if (panel.open) return;
  latest += 1;
  shown = "";
  shownRequest = undefined;
  content.textContent = "";
  document.getElementById("panel-notice").textContent = "";
  returnFocus();
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-panel]");
  if (!button) return;
  if (!panel.contains(button)) rememberOpener(button);
  openPanel(button.dataset.panel);
});
