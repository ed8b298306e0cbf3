// Keeps an open panel current. One with `data-live` follows the page. A form with `data-ask` has the server render its
// panel again for what is typed so far, which is how it gets warnings and free times without knowing a rule.

import { isLoading, openPanel, panel, panelAddress, reloadPanel } from "./panel.js";

const RETRY_MS = 200;

let timer = 0;
/** @type {?HTMLFormElement} A form with typing that the server has yet to see. */
let typedIn = null;

/** @param {HTMLFormElement} form @param {Record<string, string>} more @returns {string} */
function addressOf(form, more = {}) {
  const query = new URLSearchParams(more);
  for (const field of form.querySelectorAll("[data-query]")) query.set(field.dataset.query, field.value);
  const names = [...form.querySelectorAll("[data-name]")];
  if (names.length) query.set("players", names.filter((field) => field.value.trim()).length);
  return `${form.dataset.ask}?${query}`;
}

/** @param {HTMLFormElement} form @param {Record<string, string>} [more] Parameters for this once. */
export async function ask(form, more) {
  if (form.isConnected && addressOf(form, more) !== panelAddress()) await openPanel(addressOf(form, more));
}

/**
 * Someone who types fast can submit before the server has seen the last field.
 * @param {HTMLFormElement} form
 * @returns {Promise<boolean>} Whether the form as it is now has a warning that was not yet on the screen.
 */
export async function bringsWarning(form) {
  const warnings = form.querySelector("[data-warnings]");
  if (!warnings || warnings.firstElementChild) return false;
  await ask(form);
  return Boolean(warnings.firstElementChild);
}

/** It gives way to a change that is being sent, and to a panel that is on its way. */
function catchUp() {
  clearTimeout(timer);
  if (!panel.open) return;
  if (isLoading() || document.querySelector(".busy")) return void (timer = setTimeout(catchUp, RETRY_MS));
  if (panel.contains(typedIn)) openPanel(addressOf(typedIn));
  else if (panel.querySelector("[data-live]")) reloadPanel();
  typedIn = null;
}

document.addEventListener("page-updated", catchUp);

document.addEventListener("input", ({ target }) => {
  const { form } = target;
  if (!form || !form.dataset.ask || !target.matches("[data-query], [data-name]")) return;
  if (addressOf(form) === panelAddress() && !isLoading()) return;
  typedIn = form;
  catchUp();
});

// A search that shows its results as it is typed has nothing to submit.
document.addEventListener("submit", (event) => "onlyAsks" in event.target.dataset && event.preventDefault());
