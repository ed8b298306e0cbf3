// Keeps the page current. When `feed.js` says that what `data-watch` names has changed, the page fetches itself again.

import { guestHeaders } from "./guest.js";
import { morph } from "./morph.js";
import { exchange } from "./network.js";
import { reportFault, showConnection } from "./notices.js";

const FEED = "/assets/feed.js";
const FETCH_MS = 8000;
const RETRY_MS = 1500;

const page = document.getElementById("page");
const { version } = document.documentElement.dataset;

/** @type {MessagePort | Worker | undefined} */
let feed;
/** The stream is down. */
let lost = false;
/** The page may not show the latest state. */
let behind = false;
/** The page has been left to `fallback.js`. */
let broken = false;
/** @type {"" | "offline" | "unavailable"} Why the last fetch failed. */
let trouble = "";
let catchingUp = false;
let asked = 0;
let applied = 0;

/**
 * @param {string} address
 * @param {object} [request] For a page that shows the answer to a call.
 * @returns {Promise<?{failed: boolean, page: Document}>} Null if no answer came. `failed` if the server had an error
 *   that may pass. A damaged record will not, so the page that says so is to be shown.
 */
export async function fetchPage(address, request) {
  const headers = { "boliche-origin": location.origin, "accept-language": document.documentElement.lang };
  const sent = request ? { method: "POST", body: JSON.stringify(request) } : {};
  if (request) headers["content-type"] = "application/json";
  const answer = await exchange(address, { ...sent, headers: { ...headers, ...guestHeaders() } }, FETCH_MS);
  if (!answer) return null;
  const fetched = new DOMParser().parseFromString(answer.text, "text/html");
  return { failed: answer.status >= 500 && !fetched.getElementById("damaged"), page: fetched };
}

/** Fetches the page again. If that fails, what is shown stays, under a notice, until a later try works. */
export async function refresh() {
  const sequence = ++asked;
  const answer = await fetchPage(location.pathname + location.search);
  if (sequence < applied) return;
  applied = sequence;
  const fresh = answer && answer.page.getElementById("page");
  trouble = !fresh ? "offline" : answer.failed ? "unavailable" : "";
  if (trouble) behind = true;
  else if (answer.page.documentElement.dataset.version !== version && !document.querySelector("#panel[open], .busy")) {
    location.reload();
  } else {
    document.title = answer.page.title;
    morph(page, fresh);
    document.dispatchEvent(new Event("page-updated"));
  }
  catchUp();
}

async function catchUp() {
  if (broken) return;
  showConnection(page.dataset.watch && (lost ? "offline" : trouble));
  if (catchingUp || !behind || lost || document.hidden || !page.dataset.watch) return;
  catchingUp = true;
  behind = false;
  const start = performance.now();
  await refresh().catch(fail);
  // Resting as long as the work took keeps a big venue's desk from taking all of a slow computer. Other pages change
  // only as fast as people play, and show each change at once.
  const rest = trouble ? RETRY_MS : page.dataset.watch.startsWith("venue") ? performance.now() - start : 0;
  if (rest) await new Promise((resume) => setTimeout(resume, rest));
  catchingUp = false;
  catchUp();
}

/** @param {unknown} error */
function fail(error) {
  reportFault(error);
  giveUp();
}

function giveUp() {
  broken = true;
  subscribe();
  showConnection("");
  document.dispatchEvent(new Event("live-failed"));
}

/**
 * Tells the feed what the page shows: "lane 7 best" is the subjects `lane:7` and `best`. Screens that are still on an
 * older release's scripts read the attribute too, so its first two words must keep their meaning.
 */
function subscribe() {
  const shown = document.hidden || broken ? "" : page.dataset.watch;
  if (feed) feed.postMessage(shown.replace(/^(lane|session|table|league) /, "$1:").split(" ").filter(Boolean));
}

/** @param {MessageEvent<"changed" | "lost" | "fault" | "roll-call">} event */
function receive({ data }) {
  if (broken) return;
  if (data === "fault") return fail(new Error("the worker has failed"));
  document.dispatchEvent(new Event("live"));
  if (data === "roll-call") return subscribe();
  lost = data === "lost";
  behind = true;
  catchUp();
}

/** @param {MessagePort | Worker} port */
function listen(port) {
  feed = port;
  feed.onmessage = receive;
  subscribe();
}

function listenAlone() {
  listen(Object.assign(new Worker(FEED), { onerror: giveUp }));
}

if (page.dataset.watch) {
  document.addEventListener("visibilitychange", subscribe);
  document.addEventListener("page-updated", subscribe);
  document.addEventListener("page-outdated", () => {
    behind = true;
    catchUp();
  });
  try {
    listen(Object.assign(new SharedWorker(FEED, { name: version }), { onerror: listenAlone }).port);
  } catch {
    listenAlone();
  }
}
document.dispatchEvent(new Event("live"));
