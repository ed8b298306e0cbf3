// A league's small conveniences: signing changes, presets, choosers, and the preview of an import.

import { requestOf } from "./forms.js";
import { openPanel } from "./panel.js";

const AUTHOR = "boliche-author";

/** @returns {string} */
function author() {
  const field = document.getElementById("author");
  try {
    return field && field.value ? field.value : localStorage.getItem(AUTHOR) || "";
  } catch {
    return "";
  }
}

for (const field of document.querySelectorAll("#author")) field.value = author();

document.addEventListener("input", ({ target }) => {
  try {
    if (target.id === "author") localStorage.setItem(AUTHOR, target.value);
  } catch {
    // With storage turned off the name lasts as long as the page.
  }
});

/** @param {SubmitEvent} event Caught on its way down, before the form is read. */
function sign({ target }) {
  if (target.elements.author) target.elements.author.value = author();
}

document.addEventListener("submit", sign, true);

document.addEventListener("change", ({ target }) => target.matches("[data-go]") && target.form.submit());

document.addEventListener("click", async ({ target }) => {
  const preset = target.closest("[data-preset]");
  if (preset) {
    const fields = preset.closest("fieldset").querySelectorAll("input");
    preset.dataset.preset.split(" ").forEach((value, index) => (fields[index].value = value));
  }

  const preview = target.closest("[data-preview]");
  if (preview && preview.form.reportValidity()) {
    const { leagueId, files, week, bowler } = await requestOf(preview.form, null);
    openPanel(preview.dataset.preview, { leagueId, files, week, bowler });
  }
});
