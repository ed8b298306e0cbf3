// Quick typing of a party's names, in fields marked `data-name`.

import { message, notify } from "./notices.js";

/** @param {string} text Such as "Ana, Bia, Caio", or a column of a spreadsheet. @returns {string[]} */
export function namesIn(text) {
  return text.split(/[,;\t\r\n]/).map((name) => name.trim()).filter(Boolean);
}

/** @param {Element} field @returns {HTMLInputElement[]} It and the names below it; none if it is no name. */
function namesFrom(field) {
  const fields = field.matches("[data-name]") ? [...field.form.querySelectorAll("[data-name]")] : [];
  return fields.slice(fields.indexOf(field));
}

// Enter after a name goes on to the next name, and Enter on a blank one submits.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.value) return;
  const [, next] = namesFrom(event.target);
  if (!next) return;
  event.preventDefault();
  next.focus();
});

/**
 * Deals a list of names into the blank rows. One that does not fit is refused, so that nobody is lost unseen.
 * @param {Element} first
 * @param {string} text
 * @returns {boolean} Whether it was a list, in a name's field.
 */
function deal(first, text) {
  const rows = namesFrom(first).filter((field) => field === first || !field.value);
  const names = namesIn(text);
  if (!rows.length || names.length < 2) return false;
  if (names.length > rows.length) {
    notify(message("too_many_names"));
    return true;
  }
  names.forEach((name, index) => (rows[index].value = name));
  (rows[names.length] || rows[names.length - 1]).focus();
  first.dispatchEvent(new Event("input", { bubbles: true }));
  return true;
}

document.addEventListener("paste", (event) => {
  if (deal(event.target, event.clipboardData.getData("text"))) event.preventDefault();
});

// A phone's keyboard pastes as if all of it were typed at once.
document.addEventListener("input", ({ target, data, isComposing }) => data && !isComposing && deal(target, data));

// Of two fields that exclude each other, such as a handicap and an average, typing one clears the other.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-either]")) return;
  for (const other of target.closest(".fields").querySelectorAll("[data-either]")) {
    if (other === target) continue;
    other.value = "";
    other.setCustomValidity("");
  }
});

// Games that are typed take the place of the house's default minutes, and the other way round: with both, a party would
// be billed for time that it never asked for. This comes before `ask.js` reads the form.
document.addEventListener("input", replaceDefault, true);

/** @type {WeakSet<HTMLInputElement>} */
const typedIn = new WeakSet();

/** @param {{target: HTMLInputElement}} event */
function replaceDefault({ target }) {
  if (!target.matches("[name$=Bought][data-query]")) return;
  typedIn.add(target);
  if (target.defaultValue || !target.value) return;
  for (const other of target.form.querySelectorAll("[name$=Bought][data-query]")) {
    if (!typedIn.has(other)) other.value = "";
  }
}
