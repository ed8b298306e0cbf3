// The keypad's pin deck, the choice between it and the counts, and keeping the player who is up in view.

const MODE = "boliche-keypad-mode";

/** @param {?string} mode */
function setMode(mode) {
  document.documentElement.classList.toggle("deck-mode", mode === "deck");
}

try {
  setMode(localStorage.getItem(MODE));
} catch {
  // Storage is turned off, and the keypad starts on the counts.
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-mode]");
  if (!button) return;
  const { mode } = button.dataset;
  setMode(mode);
  try {
    localStorage.setItem(MODE, mode);
  } catch {
    // The choice then lasts until the page is closed.
  }
});

document.addEventListener("change", ({ target }) => {
  const deck = target.closest(".deck");
  if (!deck) return;
  const left = deck.querySelectorAll(":checked").length;
  const pins = Number(deck.dataset.standing) - left;
  const record = deck.querySelector(".clear");
  record.value = String(pins);
  record.disabled = pins < 0;
  record.firstElementChild.textContent = left === 0 ? deck.dataset.clearingMark : pins > 0 ? String(pins) : "–";
});

let up;

function showWhoIsUp() {
  const line = document.querySelector(".keypad .line.up") || document.querySelector(".keypad .line");
  if (line && line !== up) line.scrollIntoView({ block: "nearest" });
  up = line;
}

showWhoIsUp();
document.addEventListener("page-updated", showWhoIsUp);
