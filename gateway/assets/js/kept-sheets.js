// Remembers the read-only link that a guest's keypad shows. Once the lane closes the guest key has ended, and the server
// gives the link no more, so the page that says goodbye gets it from here.

const STORE = "boliche-kept-sheets";
const MOST_LINKS = 8;

/** @returns {string[]} The newest first. */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(STORE)) || [];
  } catch {
    return [];
  }
}

let links = stored();

/** @param {string} link */
function remember(link) {
  links = [link, ...stored().filter((other) => other !== link)].slice(0, MOST_LINKS);
  try {
    localStorage.setItem(STORE, JSON.stringify(links));
  } catch {
    // The link then lasts until the page is closed.
  }
}

function update() {
  const offered = document.getElementById("keep-sheet");
  if (offered && links[0] !== offered.getAttribute("href")) remember(offered.getAttribute("href"));

  const wanted = document.getElementById("kept-sheet");
  const link = wanted && links.find((kept) => kept.startsWith(`${wanted.pathname}?`));
  if (link) Object.assign(wanted, { href: link, hidden: false });
}

update();
document.addEventListener("page-updated", update);
