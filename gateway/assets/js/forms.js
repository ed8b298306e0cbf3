// Reads a form as a request. A field's name is its path in the message, such as "players.2.name"; blanks are left out.

/** One byte more than the API takes, so that it refuses a huge file rather than the browser choking on it. */
const MOST_FILE_BYTES = 4 * 1024 * 1024 + 1;

/**
 * @param {HTMLFormElement} form
 * @param {?HTMLButtonElement} submitter
 * @returns {Promise<object>}
 */
export async function requestOf(form, submitter) {
  const fields = [...form.elements].filter((field) => {
    const seat = field.closest("[data-optional]");
    if (!field.name || (seat && seat.elements[0].value.trim() === "")) return false;
    if (field.type === "submit") return field === submitter;
    return field.type === "checkbox" ? field.checked : field.value !== "";
  });
  // Every value is read before the first wait, since an update of the page may change the fields.
  const values = await Promise.all(fields.map(valueOf));
  const request = {};
  fields.forEach((field, index) => place(request, field.name.split("."), values[index]));
  return withLists(request);
}

/** @param {HTMLInputElement} field @returns {unknown} The API reads a number from a string. */
function valueOf(field) {
  if (field.type === "file") return readText(field.files[0]);
  if ("cents" in field.dataset) return Math.round(field.valueAsNumber * 100);
  if (field.type === "number") return field.valueAsNumber;
  return "json" in field.dataset ? JSON.parse(field.value) : field.value;
}

/** @param {object} message @param {string[]} path @param {unknown} value */
function place(message, [name, ...rest], value) {
  message[name] = rest.length ? message[name] || {} : value;
  if (rest.length) place(message[name], rest, value);
}

/** @param {any} value @returns {any} The same, with each object whose keys are numbers turned into a list. */
function withLists(value) {
  if (!value || value.constructor !== Object) return value;
  const entries = Object.entries(value).map(([name, inner]) => [name, withLists(inner)]);
  return /^\d/.test(Object.keys(value)[0]) ? entries.map(([, inner]) => inner) : Object.fromEntries(entries);
}

/** @param {File} file @returns {Promise<string>} Its text, from UTF-8, UTF-16 or Windows-1252. */
async function readText(file) {
  const bytes = new Uint8Array(await new Response(file.slice(0, MOST_FILE_BYTES)).arrayBuffer());
  if (bytes[0] === 0xff || bytes[1] === 0) return new TextDecoder("utf-16le").decode(bytes);
  if (bytes[0] === 0xfe || bytes[0] === 0) return new TextDecoder("utf-16be").decode(bytes);
  try {
    // An empty text would ask for the built-in board.
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes) || "\n";
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

// A player has a handicap or an average, so typing one clears the other.
document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-either]")) return;
  for (const other of target.closest(".fields").querySelectorAll("[data-either]")) {
    if (other !== target) other.value = "";
  }
});

// Enter after a name goes on to the next name, and Enter on a blank one submits.
document.addEventListener("keydown", (event) => {
  const seat = event.target.closest("[data-optional]");
  if (event.key !== "Enter" || event.isComposing || !seat) return;
  if (seat.elements[0] !== event.target || !event.target.value) return;
  if (!seat.nextElementSibling.matches("[data-optional]")) return;
  event.preventDefault();
  seat.nextElementSibling.elements[0].focus();
});
