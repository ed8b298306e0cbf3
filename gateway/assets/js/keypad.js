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
  // The counts and the deck each have a switch for a foul, and the keyboard works the one that may be hidden.
  if (target.matches("#entry .foul input")) {
    for (const foul of document.querySelectorAll("#entry .foul input")) foul.checked = target.checked;
  }
  const deck = target.closest(".deck");
  if (!deck) return;
  const left = [...deck.querySelectorAll(".rack :checked")].reduce((sum, pin) => sum + Number(pin.dataset.value), 0);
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
