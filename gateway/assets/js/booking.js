// Shortcuts to a reservation's start: a tap on a free time, or on an empty spot of the timeline.

import { notify } from "./notices.js";
import { openPanel } from "./panel.js";

/** @param {HTMLButtonElement} offer */
function takeStart({ form, dataset }) {
  const { day, localStart } = form.elements;
  [day.value, localStart.value] = dataset.start.split("T");
  notify("");
  localStart.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Books from the half hour that was tapped. @param {SVGElement} track @param {number} x */
function bookAt(track, x) {
  const hours = [...document.querySelectorAll("#timeline [data-hour]")];
  const hour = hours.find((heading) => x < heading.getBoundingClientRect().right);
  if (!hour) return;
  const { left, width } = hour.getBoundingClientRect();
  const [date, time] = hour.dataset.hour.split("T");
  const start = x < left + width / 2 ? time : time.replace(":00", ":30");
  openPanel(`book?${new URLSearchParams({ date, time: start, lane: track.dataset.lane })}`);
}

document.addEventListener("click", ({ target, clientX }) => {
  const offer = target.closest("[data-start]");
  if (offer) takeStart(offer);
  if (target.matches("svg[data-lane]")) bookAt(target, clientX);
});
