// Quick typing of a party's names, in fields marked `data-name`.

import { message, notify } from "./notices.js";

/** @param {string} text Such as "Ana, Bia, Caio", or a column of a spreadsheet. @returns {string[]} */
export function namesIn(text) {
  return text.split(/[,;\t\r\n]/).map((name) => name.trim()).filter(Boolean);
}

/** @param {Element} field @returns {HTMLInputElement[]} This name's field and those below it; none if it is no name's. */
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

// A pasted list is dealt into the blank rows. One that does not fit stays whole, so that nobody is lost unseen.
document.addEventListener("paste", (event) => {
  const rows = namesFrom(event.target).filter((field) => field === event.target || !field.value);
  const names = namesIn(event.clipboardData.getData("text"));
  if (!rows.length || names.length < 2) return;
  event.preventDefault();
  if (names.length > rows.length) return notify(message("too_many_names"));
  names.forEach((name, index) => (rows[index].value = name));
  (rows[names.length] || rows[names.length - 1]).focus();
  event.target.dispatchEvent(new Event("input", { bubbles: true }));
});

// Of two fields that exclude each other, such as a handicap and an average, typing one clears the other.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-either]")) return;
  for (const other of target.closest(".fields").querySelectorAll("[data-either]")) {
    if (other === target) continue;
    other.value = "";
    other.setCustomValidity("");
  }
});
