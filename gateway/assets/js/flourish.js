// Cheers a strike or a spare on the overhead screen: when a line has gained a ball, and the server gave it a cheer.

const SHOWN_MS = 1900;

const flourish = document.getElementById("flourish");
let timer = 0;

/** @returns {Map<string, number>} The balls of each line, by its id. */
function countBalls() {
  const lines = document.querySelectorAll(".overhead .line");
  return new Map(Array.from(lines, (line) => [line.id, Number(line.dataset.balls)]));
}

/** @param {string} tag @param {string} text @returns {HTMLElement} */
function element(tag, text) {
  return Object.assign(document.createElement(tag), { textContent: text });
}

let counts = countBalls();

document.addEventListener("page-updated", () => {
  const before = counts;
  counts = countBalls();
  for (const [id, balls] of counts) {
    const line = document.getElementById(id);
    if (!(balls > before.get(id)) || !line.dataset.cheer) continue;
    const banner = element("p", "");
    banner.append(element("strong", line.dataset.cheer), element("bdi", line.querySelector(".name").textContent));
    flourish.textContent = "";
    flourish.append(banner);
    clearTimeout(timer);
    timer = setTimeout(() => (flourish.textContent = ""), SHOWN_MS);
  }
});
