// Keeps the page current. The venue's stream is only a wake-up: when the part that `data-watch` names has changed, the
// page fetches itself again.

import { follow } from "./feed.js";
import { morph } from "./morph.js";
import { showConnection } from "./notices.js";

const FETCH_MS = 8000;
const RETRY_MS = 1500;
const LEAST_REST_MS = 100;

const page = document.getElementById("page");
const { version } = document.documentElement.dataset;

/** @type {?object | undefined} The latest state; null while the stream is lost. */
let venue;
/** The part of it that the page shows; empty if the page may be behind. */
let shown = "";
/** @type {"" | "offline" | "unavailable"} Why the last fetch failed. */
let trouble = "";
let catchingUp = false;
let asked = 0;
let applied = 0;

/**
 * @param {string} address
 * @returns {Promise<{failed: boolean, page: Document}>} `failed` if the server had an error that may pass. A damaged
 *   record will not, so the page that says so is to be shown.
 */
export async function fetchPage(address) {
  const headers = { "boliche-origin": location.origin, "accept-language": document.documentElement.lang };
  // Not AbortSignal.timeout, which the browsers in many televisions lack.
  const abort = new AbortController();
  setTimeout(() => abort.abort(), FETCH_MS);
  const response = await fetch(address, { headers, signal: abort.signal });
  const fetched = new DOMParser().parseFromString(await response.text(), "text/html");
  return { failed: response.status >= 500 && !fetched.getElementById("damaged"), page: fetched };
}

/** Fetches the page again. If that fails, what is shown stays, under a notice, until a later try works. */
export async function refresh() {
  const sequence = ++asked;
  const answer = await fetchPage(location.pathname + location.search).catch(() => null);
  if (sequence < applied) return;
  applied = sequence;
  const fresh = answer?.page.getElementById("page");
  trouble = !fresh ? "offline" : answer.failed ? "unavailable" : "";
  if (trouble) shown = "";
  else if (answer.page.documentElement.dataset.version !== version && !document.querySelector("dialog[open], .busy")) {
    location.reload();
  } else {
    document.title = answer.page.title;
    morph(page, fresh);
    document.dispatchEvent(new Event("page-updated"));
  }
  catchUp();
}

/** @returns {string} The part of the venue that this page depends on. */
function watched() {
  const [kind, id] = page.dataset.watch.split(" ");
  if (kind === "venue") return JSON.stringify(venue);
  const part = {
    lane: () => venue.lanes.find((lane) => lane.number === Number(id)),
    session: () => venue.lanes.find((lane) => lane.sessionId === id),
    table: () => venue.tables.find((table) => table.id === id),
  }[kind]();
  return JSON.stringify([part, venue.unavailable, part?.sessionId === "" && venue.bestGames]);
}

async function catchUp() {
  showConnection(page.dataset.watch && (venue === null ? "offline" : trouble));
  if (catchingUp || document.hidden || !venue || !page.dataset.watch || watched() === shown) return;
  catchingUp = true;
  shown = watched();
  const start = performance.now();
  await refresh();
  // Resting as long as the work took keeps a big venue's desk from taking all of a slow computer.
  const rest = trouble ? RETRY_MS : Math.max(LEAST_REST_MS, performance.now() - start);
  await new Promise((resume) => setTimeout(resume, rest));
  catchingUp = false;
  catchUp();
}

/** @param {?object} state */
function receive(state) {
  venue = state;
  if (!state) shown = "";
  catchUp();
}

/** Without a shared worker each tab needs a stream of its own, and holds it only while it is seen. */
function followAlone() {
  let stop;
  const adjust = () => {
    stop?.();
    stop = document.hidden ? undefined : follow(receive);
  };
  document.addEventListener("visibilitychange", adjust);
  adjust();
}

if (page.dataset.watch) {
  document.addEventListener("visibilitychange", catchUp);
  try {
    new BroadcastChannel("venue").onmessage = ({ data }) => receive(data);
    new SharedWorker("/assets/feed-worker.js", { type: "module", name: version }).onerror = followAlone;
  } catch {
    followAlone();
  }
}
