// What the page has to tell, in the words that the server put into it.

const SHOWN_MS = 7000;

let timer = 0;

/** @param {string} id A message of the layout, or a reason of the API. @returns {string} Empty if there is none. */
export function message(id) {
  const found = document.getElementById("messages").content.getElementById(id);
  return found ? found.textContent : "";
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

/** Says that the scripts themselves have failed, which no retry would mend. @param {unknown} error */
export function reportFault(error) {
  console.error(error);
  notify(message("script_fault"));
}

// An error from elsewhere, as from a browser's extension, is not the page's.
addEventListener("error", ({ filename }) => filename.startsWith(location.origin) && notify(message("script_fault")));
addEventListener("unhandledrejection", () => notify(message("script_fault")));

/** @param {"" | "offline" | "unavailable"} trouble Why the page may be out of date. */
export function showConnection(trouble) {
  const notice = document.getElementById("connection");
  if (notice.textContent !== message(trouble)) notice.textContent = message(trouble);
}
