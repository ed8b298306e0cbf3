// Offers the venue's bowlers while a name is typed. A `data-pick` box goes with the fields whose names begin with its
// value, and holds the id of the one who is picked. Nobody is picked unasked, since two people may share a name.

import { Refusal, change, read } from "./api.js";
import { message, notify } from "./notices.js";
import { moveAmongOffers, showOffers } from "./offers.js";

const MOST_OFFERS = 6;

/** Only the answer to the latest question is shown. */
let asked = 0;

/** @param {Element} field @returns {?HTMLElement} The box of a name's field. */
const boxOf = ({ form, name }) =>
  form && [...form.querySelectorAll("[data-pick]")].find((box) => name === `${box.dataset.pick}.name`);
/** @param {HTMLElement} box @param {string} name @returns {HTMLInputElement} */
const fieldOf = (box, name) => box.closest("form").elements[`${box.dataset.pick}.${name}`];
/** @param {HTMLElement} box @returns {?HTMLInputElement} The tick that turns an average into a handicap. */
const tickOf = (box) => box.querySelector("[type=checkbox]");
/** @param {HTMLElement} box @returns {string} */
const disciplineOf = (box) => box.closest("form").querySelector("[data-discipline]").value;

/** The desk goes on without offers while the service is down. @param {HTMLElement} box */
async function offer(box) {
  const [name, question] = [fieldOf(box, "name"), ++asked];
  const request = { query: name.value.trim(), discipline: disciplineOf(box), pageSize: MOST_OFFERS };
  const { bowlers = [] } = request.query ? await read("bowlers/ListBowlers", request).catch(() => ({})) : {};
  if (question !== asked || document.activeElement !== name) return;
  const offered = bowlers.filter(({ demo }) => !demo || !("lasting" in box.dataset));
  showOffers(box.querySelector(".offers"), name, offered, (bowler) => pick(box, bowler));
}

/** @param {HTMLElement} box @param {{id: string, name: string, average?: number, demo?: boolean}} bowler */
function pick(box, { id, name, average, demo }) {
  asked += 1;
  fieldOf(box, "name").value = name;
  // A simulated bowler must not enter a real session's record.
  fieldOf(box, "bowlerId").value = demo ? "" : id;
  box.querySelector(".picked").hidden = false;
  for (const tag of box.querySelectorAll(".picked [data-real], .picked [data-demo]")) {
    tag.hidden = "demo" in tag.dataset !== Boolean(demo);
  }
  if (!tickOf(box)) {
    box.querySelector("a").href = `/bowlers/${id}`;
    const field = fieldOf(box, box.dataset.average);
    field.value = field.value || average || "";
    return;
  }
  // Handicaps are wanted if their fields are open, or another player has been given one.
  const wanted = box.closest("form").querySelector("#finer[open], [data-pick] :checked");
  showAverage(box, average, Boolean(wanted) && !(fieldOf(box, "handicap") || {}).value);
}

/** @param {HTMLElement} box @param {number | undefined} average @param {boolean} used */
function showAverage(box, average, used) {
  for (const part of box.querySelectorAll("[data-has-average]")) part.hidden = !average;
  box.querySelector(".picked b").textContent = average || "";
  if (tickOf(box).checked || (used && average)) useAverage(box, used && Boolean(average));
}

/** @param {HTMLElement} box @param {boolean} used */
function useAverage(box, used) {
  const field = fieldOf(box, box.dataset.average);
  field.value = used ? box.querySelector(".picked b").textContent : "";
  field.dispatchEvent(new Event("input", { bubbles: true }));
  tickOf(box).checked = used;
}

/** @param {HTMLElement} box */
function unpick(box) {
  fieldOf(box, "bowlerId").value = "";
  box.querySelector(".picked").hidden = true;
  if (tickOf(box)) showAverage(box, undefined, false);
}

/** An average is of one discipline. @param {HTMLElement} box */
async function readAverageAgain(box) {
  const [bowlerId, discipline] = [fieldOf(box, "bowlerId").value, disciplineOf(box)];
  const request = { bowlerId, filter: { discipline }, maxLeaves: 1 };
  const { figures = {} } = bowlerId ? await read("bowlers/GetFigures", request).catch(() => ({})) : {};
  const current = box.isConnected && bowlerId === fieldOf(box, "bowlerId").value && discipline === disciplineOf(box);
  if (current) showAverage(box, figures.average, tickOf(box).checked);
}

/** @param {HTMLElement} box @param {HTMLButtonElement} button */
async function enrol(box, button) {
  const name = fieldOf(box, "name");
  if (!name.reportValidity()) return;
  button.disabled = true;
  try {
    const { bowler } = await change("bowlers/CreateBowler", { name: name.value });
    if (box.isConnected) pick(box, bowler);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify(message(error.reason) || message("refused"));
  } finally {
    button.disabled = false;
  }
}

document.addEventListener("input", ({ target }) => {
  const box = boxOf(target);
  if (box) {
    // In a league one may go by a nickname. At the desk, another name is another person.
    if (!("lasting" in box.dataset)) unpick(box);
    if (box.querySelector(".picked").hidden) offer(box);
  } else if (target.matches("[data-pick] [type=checkbox]")) {
    useAverage(target.closest("[data-pick]"), target.checked);
  } else if (target.matches("[data-either]")) {
    // What is typed takes the place of the bowler's own average.
    for (const tick of target.closest("fieldset, form").querySelectorAll("[data-pick] :checked")) tick.checked = false;
  } else if (target.matches("[data-discipline]")) {
    target.form.querySelectorAll("[data-pick]").forEach(readAverageAgain);
  }
});

document.addEventListener("focusin", ({ target }) => {
  const box = boxOf(target);
  if (box && box.querySelector(".picked").hidden) offer(box);
});

// On its way down, so that Enter picks before it goes on to the next name.
document.addEventListener("keydown", (event) => boxOf(event.target) && moveAmongOffers(event), true);

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-unpick]")) unpick(target.closest("[data-pick]"));
  if (target.matches("[data-enrol]")) enrol(target.closest("[data-pick]"), target);
});

// A form's reset leaves its hidden fields as they are.
document.addEventListener("reset", ({ target }) => target.querySelectorAll("[data-pick]").forEach(unpick));
