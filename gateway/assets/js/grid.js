// The score grid. A match that is being typed is kept out of the page's updates, until it is saved or discarded.

import { Refusal, read } from "./api.js";
import { all, bowlerFor, matchOf, show } from "./grid-match.js";
import { refresh } from "./live.js";
import { wordsFor } from "./send.js";

/** @type {Map<HTMLFormElement, boolean>} The matches with a preview under way, and whether another is due after it. */
const previews = new Map();

/** @param {string} type @param {(form: HTMLFormElement, event: any) => void} handle @param {boolean} [early] */
function onMatch(type, handle, early) {
  const listener = (event) => {
    const form = event.target.closest && event.target.closest("form.match");
    if (form) handle(form, event);
  };
  document.addEventListener(type, listener, early);
}

/** One at a time, so that the last figures shown are those of the last key. @param {HTMLFormElement} form */
async function preview(form) {
  const match = matchOf(form);
  if (previews.has(form)) return void previews.set(form, true);
  previews.set(form, false);
  const { leagueId, week } = form.elements;
  const trouble = form.querySelector("[data-trouble]");
  try {
    const { result } = await read("league/PreviewMatch", { leagueId: leagueId.value, week: week.value, match });
    if (JSON.stringify(match) === JSON.stringify(matchOf(form))) show(form, result);
    trouble.hidden = true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    Object.assign(trouble, { hidden: false, textContent: wordsFor(error, form) });
  } finally {
    const isDue = previews.get(form);
    previews.delete(form);
    if (isDue) preview(form);
  }
}

/**
 * A side with nothing typed keeps no line-up, and so follows its roster. In a position round, a match that has been
 * cleared follows the standings again.
 * @param {HTMLFormElement} form @returns {string}
 */
function toSave(form) {
  const match = matchOf(form);
  all(form, ".side").forEach((table, index) => {
    const side = match.sides[index];
    const isTyped = side.lines.some((line) => line.games.length || "average" in line);
    const isChanged = all(table, "[data-bowler]").some((name) => name.value !== name.defaultValue);
    if (!isTyped && !isChanged && !("lined" in table.dataset)) side.lines = [];
  });
  const isCleared = match.sides.every((side) => !side.lines.length && !side.forfeit);
  if (isCleared && "byStandings" in form.dataset) match.sides = match.sides.map(() => ({}));
  return JSON.stringify(match);
}

onMatch("input", (form, { target }) => {
  form.dataset.keep = "";
  if (target.name !== "reason") preview(form);
});

onMatch("click", (form, { target }) => {
  if (!target.matches("[data-add-relief]")) return;
  const [rows] = target.closest("table").tBodies;
  form.dataset.keep = "";
  rows.append(document.getElementById("spare-row").content.querySelector("tr").cloneNode(true));
  rows.lastElementChild.querySelector("[data-bowler]").focus();
});

onMatch("focusin", (form, { target }) => target.matches("td input") && target.select());

onMatch("change", (form, { target }) => {
  const bowler = target.matches("[data-bowler]") && bowlerFor(target.value);
  if (bowler) target.value = bowler.value;
});

onMatch("submit", (form) => (form.elements.match.value = toSave(form)), true);

onMatch("entered", async (form, { detail }) => {
  const saved = form.elements.match.value;
  form.elements.expectedRevision.value = detail.revision;
  if (saved !== toSave(form)) return;
  delete form.dataset.keep;
  // Fields show what the server has only once they are reset, and that must have come first.
  await refresh();
  if (!("keep" in form.dataset)) form.reset();
});

// The secretary has been told, so the next save replaces the other's.
onMatch("refused", (form, { detail }) => {
  if (detail.reason === "STALE_REVISION") form.elements.expectedRevision.value = detail.metadata.revision;
});

onMatch("reset", (form) => {
  for (const field of all(form, "input")) field.setCustomValidity("");
  if (!("keep" in form.dataset)) return;
  delete form.dataset.keep;
  refresh();
});

onMatch("keydown", (form, event) => {
  const { key, target, ctrlKey, metaKey, shiftKey } = event;
  const save = form.querySelector("button:not([type])");
  if (key === "Enter" && (ctrlKey || metaKey)) {
    event.preventDefault();
    return save.click();
  }
  const cell = target.matches("td input") && target.closest("td");
  if (!cell) return;
  const rows = all(form, "tbody tr");
  const step = { ArrowUp: -1, ArrowDown: 1 }[key];
  const isEditing = target.selectionEnd - target.selectionStart < target.value.length;
  let next;
  if (key === "Enter") {
    const stops = [...all(form, "td input").filter((field) => field === target || "game" in field.dataset), save];
    next = stops[stops.indexOf(target) + (shiftKey ? -1 : 1)] || target;
  } else if (step && !("bowler" in target.dataset)) {
    next = (rows[rows.indexOf(cell.parentNode) + step] || cell.parentNode).cells[cell.cellIndex].firstElementChild;
  } else if (["ArrowLeft", "ArrowRight"].includes(key) && !isEditing) {
    const fields = all(cell.parentNode, "input");
    next = fields[fields.indexOf(target) + (key === "ArrowLeft" ? -1 : 1)];
  }
  if (!next) return;
  event.preventDefault();
  next.focus();
});

onMatch("entered", (form) => {
  const following = form.nextElementSibling;
  const isWaiting = form.contains(document.activeElement) && !document.activeElement.matches("td input");
  if (isWaiting && following && following.matches("form.match")) following.querySelector("[data-game]").focus();
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("form.match[data-keep]")) event.preventDefault();
});
