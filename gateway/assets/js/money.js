// Reads the amounts that people type into fields marked `data-money`. They stay digits, and never become a float.

import { message } from "./notices.js";

/** Whole units, plain or in threes, and then cents after the other mark: 1250, 12,5, 1.250,00 or 1,250.00. */
const AMOUNTS = [/^(\d*)(?:[.,](\d\d?))?$/, /^(\d{1,3}(?:\.\d{3})+),(\d\d?)$/, /^(\d{1,3}(?:,\d{3})+)\.(\d\d?)$/];

/**
 * @param {string} text
 * @returns {?string} The cents. Null for what is no amount, and for "1.250" and "1,250", which could be either of two.
 */
export function centsOf(text) {
  const match = AMOUNTS.map((amount) => amount.exec(text.trim())).find(Boolean);
  if (!match || !match[0]) return null;
  const [, whole, cents = ""] = match;
  return (whole.replace(/\D/g, "") + cents.padEnd(2, "0")).replace(/^0+(?=\d)/, "");
}

// The browser then holds the form back, and says why beside the field.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-money]")) return;
  target.setCustomValidity(target.value && centsOf(target.value) === null ? message("bad_amount") : "");
});

document.addEventListener("reset", ({ target }) => {
  for (const field of target.querySelectorAll("[data-money]")) field.setCustomValidity("");
});
