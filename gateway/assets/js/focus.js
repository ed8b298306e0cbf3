// Returns the focus to where a dialog was opened from. An update may replace that button while the dialog is open, or
// just after it closes, so the place is remembered until the user moves on.

/** @type {?{button: HTMLElement, panel: string, around: Element[]}} */
let place = null;

/** @param {HTMLElement} button A button of the page that opens a panel. */
export function rememberOpener(button) {
  const around = [];
  for (let part = button.closest("[id]"); part; part = part.parentElement.closest("[id]")) around.push(part);
  place = { button, panel: button.dataset.panel, around };
}

/** Goes to the same button, or one that opens the same panel, or else to what is left around it. */
export function returnFocus() {
  if (!place) return;
  const same = [place.button, ...document.querySelectorAll("#page [data-panel]")];
  const button = same.find((other) => other.isConnected && other.dataset.panel === place.panel);
  const part = place.around.find((other) => other.isConnected && other.id !== "page");
  const main = document.getElementById("main");
  for (const target of [button, part, part && part.querySelector("[data-panel], a"), main]) {
    if (target === main) main.tabIndex = -1;
    if (target) target.focus({ preventScroll: true });
    if (target === document.activeElement) return;
  }
}

const isInDialog = () => document.getElementById("panel").hasAttribute("open");

document.addEventListener("page-updated", () => {
  if (!isInDialog() && document.activeElement === document.body) returnFocus();
});

for (const event of ["mousedown", "keydown"]) {
  document.addEventListener(event, () => isInDialog() || (place = null), true);
}
