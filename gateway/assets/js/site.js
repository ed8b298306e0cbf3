// The entry point. Handlers sit on the document, so they outlive any part of the page that an update replaces.

import "./guest.js";
import "./actions.js";
import "./booking.js";
import "./flourish.js";
import "./grid.js";
import "./kept-sheets.js";
import "./keypad.js";
import "./league.js";
import "./pairing.js";
import "./pick.js";

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) print();

  // A cleared row has only blanks, and so is left out of its form's request.
  const clear = target.closest("[data-clear]");
  for (const field of clear ? clear.closest("fieldset").querySelectorAll("input") : []) {
    if (field.type === "checkbox") field.checked = false;
    else field.value = "";
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const choice = target.closest("[data-lang]");
  if (choice) {
    document.cookie = `boliche_lang=${choice.dataset.lang}; path=/; max-age=31536000; samesite=lax`;
    const address = new URL(location.href);
    address.searchParams.delete("lang");
    history.replaceState(null, "", address);
    location.reload();
  }
});
