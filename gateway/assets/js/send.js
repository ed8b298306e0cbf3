// Sends a form to the RPC that it names, and shows what came of it.

import { Refusal, change } from "./api.js";
import { ask, bringsWarning } from "./ask.js";
import { requestOf } from "./forms.js";
import { refresh } from "./live.js";
import { message, notify } from "./notices.js";
import { closePanel, focusPanel, openPanel, panel, reloadPanel } from "./panel.js";

const SLOW_MS = 1500;

/** @param {HTMLFormElement} form @param {?HTMLButtonElement} submitter @returns {Promise<boolean>} If it worked. */
export async function send(form, submitter) {
  const slow = setTimeout(() => notify(message("sending"), { lasting: true }), SLOW_MS);
  const { call, each } = form.dataset;
  try {
    const request = await requestOf(form, submitter);
    const warned = await bringsWarning(form);
    const response = warned ? null : await (each ? changeEach(call, request[each] || []) : change(call, request));
    clearTimeout(slow);
    notify("");
    if (!warned) await Promise.all([proceed(form, response), refresh()]);
    return !warned;
  } catch (error) {
    clearTimeout(slow);
    if (!(error instanceof Refusal)) throw error;
    notify(wordsFor(error, form));
    form.dispatchEvent(new CustomEvent("refused", { bubbles: true, detail: error }));
    const next = form.dataset.ask && error.metadata.next_local_start;
    await Promise.all([next ? ask(form, { next }) : reloadPanel(), refresh()]);
    return false;
  } finally {
    clearTimeout(slow);
  }
}

/** One that is refused does not hold up the rest. @param {string} rpc @param {object[]} requests */
async function changeEach(rpc, requests) {
  let refusal;
  for (const request of requests) {
    await change(rpc, request).catch((error) => {
      if (!(error instanceof Refusal) || error.reason === "unconfirmed") throw error;
      refusal = error;
    });
  }
  if (refusal) throw refusal;
}

/** @param {Refusal} refusal @param {HTMLFormElement} form @returns {string} The most specific that the page has. */
export function wordsFor({ reason, message: sentence }, { dataset }) {
  const service = dataset.call.split("/")[0].toUpperCase();
  const own = reason === "STALE_REVISION" && dataset.stale;
  return own || message(`${service}-${reason}`) || message(reason) || `${message("refused")} ${sentence}`;
}

/** Does what the form's `data-then` says. @param {HTMLFormElement} form @param {any} response */
async function proceed(form, response) {
  switch (form.dataset.then) {
    case "table":
      return location.assign(`/tables/${response.table.id}`);
    case "sheet":
      return location.assign(`/sessions/${response.session.id}`);
    case "bowler":
      return location.assign(`/bowlers/${response.bowler.id}`);
    case "manage":
      return openPanel(`manage/${response.session.id}`);
    case "seated": {
      const { id, sessionIds, unseatedPlayers } = response.reservation || response.party || response.group;
      if (sessionIds.length > 1 || unseatedPlayers) return location.assign(`/groups/${id}`);
      return openPanel(`manage/${sessionIds[0]}`);
    }
    case "booked":
      if (location.pathname === "/reservations") history.replaceState(null, "", `?date=${response.reservation.date}`);
      return openPanel(`reservation/${response.reservation.id}`);
    case "league":
      return location.assign(`/leagues/${response.league.id}/teams`);
    case "entered":
      return void form.dispatchEvent(new CustomEvent("entered", { bubbles: true, detail: response }));
    case "saved":
      if (panel.open) closePanel();
      await refresh();
      form.reset();
      form.querySelector("output").textContent = message("saved");
      return;
    case "stay":
      await reloadPanel();
      // A field may now hold a new amount, such as the rest of a bill, which one more Enter would record unread.
      if (form.contains(document.activeElement) && document.activeElement.matches("input")) focusPanel();
      return form.reset();
    default:
      if (panel.contains(form)) closePanel();
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form && target.form.dataset.then === "saved") target.form.querySelector("output").textContent = "";
});
