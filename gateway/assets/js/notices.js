// What the page has to tell, in the words that the server put into it.

const SHOWN_MS = 7000;

let timer = 0;

/** @param {string} id A message of the layout, or a reason of the API. @returns {string} Empty if there is none. */
export function message(id) {
  return document.getElementById("messages").content.getElementById(id)?.textContent ?? "";
}

/**
 * Shows a text in place of the last one: in the panel if that is open, since it covers the page.
 * @param {string} text Empty to show nothing.
 * @param {{lasting?: boolean}} options
 */
export function notify(text, { lasting = false } = {}) {
  const inPanel = document.getElementById("panel").open;
  document.getElementById("panel-notice").textContent = inPanel ? text : "";
  document.getElementById("notice").textContent = inPanel ? "" : text;
  clearTimeout(timer);
  if (text && !lasting && !inPanel) timer = setTimeout(() => notify(""), SHOWN_MS);
}

/** @param {"" | "offline" | "unavailable"} trouble Why the page may be out of date. */
export function showConnection(trouble) {
  const notice = document.getElementById("connection");
  if (notice.textContent !== message(trouble)) notice.textContent = message(trouble);
}
