// One match of the score grid: reads its fields as a `Match`, and shows a `MatchResult` beside them.

const KINDS = { "": "SCORE_KIND_BOWLED", i: "SCORE_KIND_PARTIAL", a: "SCORE_KIND_ABSENT", v: "SCORE_KIND_ABSENT" };

/** @param {Element} scope @param {string} selector @returns {any[]} */
export const all = (scope, selector) => [...scope.querySelectorAll(selector)];

/** @param {string} text @returns {string} Without case or accents. */
const folded = (text) => text.trim().normalize("NFD").replace(/[\u0300-\u036f]/g, "").toLowerCase();

/** @param {string} typed @returns {?HTMLOptionElement} The one bowler with that name, or a word that so begins. */
export function bowlerFor(typed) {
  const options = all(document, "#bowlers option");
  const exact = options.find(({ value }) => value === typed.trim());
  const like = exact ? [exact] : options.filter(({ value }) => ` ${folded(value)}`.includes(` ${folded(typed)}`));
  return typed.trim() && like.length === 1 ? like[0] : null;
}

/** Marks a field that cannot be read, and leaves it out. @param {HTMLFormElement} form @returns {object} */
export function matchOf(form) {
  const { postponed, date } = form.querySelector("[data-postponed]").dataset;
  const sides = all(form, ".side").map((side) => ({
    team: Number(side.dataset.team),
    forfeit: side.querySelector("[data-forfeit]").checked,
    lines: rowsOf(side).map((row) => lineOf(row, form.dataset)),
  }));
  return { lane: Number(form.dataset.lane), postponed: postponed === "true", date, sides };
}

/** @param {HTMLElement} row @returns {?{place: number, firstGame: number}} A substitute begins with their first score. */
function reliefOf(row) {
  const place = row.querySelector("[data-place]");
  const first = all(row, "[data-game]").findIndex((cell) => cell.value.trim()) + 1;
  return place && { place: Number(place.value), firstGame: first || Number(row.dataset.firstGame) };
}

/** @param {HTMLElement} side @returns {HTMLElement[]} In the order of a side's lines, without empty substitutes. */
function rowsOf(side) {
  const rank = (relief) => (relief ? relief.place * 100 + relief.firstGame : 0);
  const rows = all(side, "tbody tr").filter((row) => !reliefOf(row) || all(row, "input").some(({ value }) => value));
  return rows.sort((a, b) => rank(reliefOf(a)) - rank(reliefOf(b)));
}

/** @param {HTMLElement} row @param {DOMStringMap} words @returns {object} */
function lineOf(row, { perfect, badName, badGame, gap }) {
  const relief = reliefOf(row);
  const [name, average, ...cells] = all(row, "input");
  for (const skipped of cells.splice(0, relief ? relief.firstGame - 1 : 0)) skipped.setCustomValidity("");
  const read = cells.map((cell) => /^([aiv]?)(\d{0,3})$/.exec(cell.value.trim().toLowerCase()));
  const isVacant = read.some((game) => game && game[1] === "v");
  const bowler = isVacant ? null : bowlerFor(name.value);
  name.setCustomValidity(bowler || isVacant || !name.value.trim() ? "" : badName);
  row.classList.toggle("vacant", isVacant);

  const games = [];
  cells.forEach((cell, index) => {
    const [whole, letter, pins] = read[index] || [];
    const isAbsent = KINDS[letter] === KINDS.a;
    const isGame = isAbsent || (pins && Number(pins) <= Number(perfect) && !isVacant);
    cell.setCustomValidity(whole === "" ? "" : !isGame ? badGame : games.length < index ? gap : "");
    if (isGame && games.length === index) games.push({ kind: KINDS[letter], pins: isAbsent ? 0 : Number(pins) });
  });
  const typed = average.value && average.validity.valid ? { average: Number(average.value) } : {};
  return { bowler: bowler ? bowler.dataset.key : "", ...typed, games, ...(relief && { relief }) };
}

/** @param {HTMLFormElement} form @param {any} result */
export function show(form, { sides }) {
  const sum = (figures) => (figures.length ? figures.reduce((a, b) => a + b) : "");
  const points = (won) => won.toLocaleString(document.documentElement.lang, { useGrouping: false });
  const write = (scope, selector, values) => {
    all(scope, selector).forEach((cell, index) => (cell.textContent = index < values.length ? values[index] : ""));
  };
  all(form, ".side").forEach((table, index) => {
    const { lines, handicap, totals, awards, pointsWon } = sides[index];
    rowsOf(table).forEach((row, at) => {
      Object.assign(row.querySelector("[data-average]"), { placeholder: lines[at].average, title: "" });
      write(row, "[data-handicap], [data-series]", [lines[at].handicap, sum(lines[at].games)]);
    });
    write(table.tFoot, "[data-handicap], [data-series]", [handicap, sum(totals)]);
    write(table, "[data-total]", totals);
    write(table, "[data-points]", [points(pointsWon)]);
    const games = [...all(table, "[data-total]").map((_, game) => game + 1), 0];
    const won = games.map((game) => sum(awards.filter((award) => award.game === game).map((award) => award.points)));
    write(table, "[data-won]", won.map((figure) => (figure === "" ? "" : points(figure))));
  });
}
