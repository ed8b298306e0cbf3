// Submits the forms that name an RPC in `data-call`, one at a time, and presses buttons from the keyboard.

import { message, notify, reportFault } from "./notices.js";
import { openPanel, panel } from "./panel.js";
import { send } from "./send.js";

/** A second tap within this time is the same tap, even if the first has been answered. */
const DOUBLE_TAP_MS = 500;
const MOST_KEYS_AHEAD = 200;

let busy = false;
let tens = false;
/** @type {{key: string, scope: Element, time: number}[]} The key being acted on, then those typed since. */
let typed = [];
/** @type {?HTMLButtonElement} Old browsers have no `event.submitter`. Enter in a field clicks a button too. */
let clicked = null;

document.addEventListener("click", ({ target }) => (clicked = target.closest("button")), true);

document.addEventListener("submit", async (event) => {
  const form = event.target;
  const submitter = clicked && clicked.form === form ? clicked : null;
  if (!form.dataset.call && !form.dataset.draft) return;
  event.preventDefault();
  if (busy) return;

  setBusy(true);
  const pause = new Promise((resume) => setTimeout(resume, DOUBLE_TAP_MS));
  const done = await (form.dataset.draft ? addToDraft : send)(form, submitter).catch(reportFault);
  if (typed.length < 2) await pause;
  setBusy(false);
  typed = done ? typed.slice(1) : [];
  pressTyped();
});

/** @param {boolean} value */
function setBusy(value) {
  busy = value;
  document.documentElement.classList.toggle("busy", value);
}

/** @param {HTMLFormElement} form @param {HTMLButtonElement} key @returns {Promise<boolean>} */
async function addToDraft(form, key) {
  const foul = key.name === "ball.foul" || form.querySelector(".foul :checked") ? "F" : "";
  return openPanel(`${form.dataset.draft}${key.name === "ball.pins" ? key.value : ""}${foul},`);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A held Enter would submit again as soon as the first was answered.
  if (event.key === "Enter" && event.repeat && !event.target.matches("textarea")) event.preventDefault();
  if (event.target.matches("input:not([type=checkbox]), select, textarea")) return;
  // The scope is fixed now, so that a dialog which opens later does not swallow the key.
  const scope = panel.open ? panel : document.getElementById("page");
  const key = withTens(event.key.toLowerCase(), scope);
  if (key === "enter" && event.target.matches("a, button, summary")) return;
  const stroke = { key, scope, time: event.timeStamp };
  if (!/^(1?[\w/-]|backspace|enter)$/.test(key) || (!busy && !buttonFor(stroke))) return;
  event.preventDefault();
  // Keys are queued, so that "7/" can be typed at speed. The same key again is a double tap.
  const last = typed[typed.length - 1];
  const doubled = last && key === last.key && (typed.length === 1 || stroke.time - last.time < DOUBLE_TAP_MS);
  if (event.repeat || doubled || typed.length >= MOST_KEYS_AHEAD || (busy && !last)) return;
  typed.push(stroke);
  if (!busy) pressTyped();
});

/**
 * On a pad with counts of two digits, none is 1, so that key only begins one.
 * @param {string} key @param {Element} scope @returns {string} Empty while a count is begun.
 */
function withTens(key, scope) {
  const whole = tens && /^\d$/.test(key) ? `1${key}` : key;
  tens = whole === "1" && Boolean(scope.querySelector('.pad [data-keys="11"]'));
  return tens ? "" : whole;
}

function pressTyped() {
  if (!typed.length) return;
  const button = buttonFor(typed[0]);
  if (button) button.click();
  else notify(message("keys_dropped"));
  if (busy) return;
  // A switch submits nothing, so the keys after it need not wait.
  typed = button && button.type === "checkbox" ? typed.slice(1) : [];
  pressTyped();
}

/** @param {{key: string, scope: Element}} stroke @returns {?HTMLButtonElement} */
function buttonFor({ key, scope }) {
  return scope.querySelector(`[data-keys~="${key}"]:enabled`);
}
