// A guest's key arrives in the link's fragment. It is kept under the page's address, and taken out of sight.

const STORE = "boliche-guest-keys";
const MOST_KEYS = 8;

/** @returns {[string, string][]} Addresses and their keys, the newest first. */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) || [];
  } catch {
    return [];
  }
}

let keys = stored();

function takeKey() {
  const [, key] = /^#key=([!-~]+)$/.exec(location.hash) || [];
  if (!key) return;
  keys = [[location.pathname, key], ...stored().filter(([path]) => path !== location.pathname)].slice(0, MOST_KEYS);
  try {
    localStorage.setItem(STORE, JSON.stringify(keys));
    history.replaceState(null, "", location.pathname + location.search);
  } catch {
    // With storage turned off the key stays in the address, where a reload finds it.
  }
}

/** @returns {string | undefined} The key for the session or table on the page. Staff's pages name none. */
function currentKey() {
  const hint = document.querySelector("[data-subject]");
  const [, key] = keys.find(([path]) => hint && path.split("/").includes(hint.dataset.subject)) || [];
  return key;
}

/** @returns {Record<string, string>} */
export function guestHeaders() {
  const key = currentKey();
  return key ? { authorization: `Bearer ${key}` } : {};
}

function update() {
  takeKey();
  document.documentElement.classList.toggle("has-key", Boolean(currentKey()));
}

update();
addEventListener("hashchange", update);
document.addEventListener("page-updated", update);
