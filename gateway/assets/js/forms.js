// Reads a form as a request. A field's name is its path in the message, such as "players.2.name"; blanks are left out.

import { centsOf } from "./money.js";
import { namesIn } from "./seats.js";

/** One byte more than the API takes, so that it refuses a huge file rather than the browser choking on it. */
const MOST_FILE_BYTES = 4 * 1024 * 1024 + 1;

/**
 * @param {HTMLFormElement} form
 * @param {?HTMLButtonElement} submitter
 * @returns {Promise<object>}
 */
export async function requestOf(form, submitter) {
  const fields = [...form.elements].filter((field) => {
    const row = field.closest("[data-optional]");
    if (!field.name || (row && isBlank(row.elements[0]))) return false;
    if (field.type === "submit") return field === submitter;
    return "always" in field.dataset || !isBlank(field);
  });
  // Every value is read before the first wait, since an update of the page may change the fields.
  const values = await Promise.all(fields.map(valueOf));
  const request = {};
  fields.forEach((field, index) => place(request, field.name.split("."), values[index]));
  return withLists(request);
}

/** @param {HTMLInputElement} field @returns {boolean} */
function isBlank(field) {
  return ["checkbox", "radio"].includes(field.type) ? !field.checked : field.value.trim() === "";
}

/** @param {HTMLInputElement} field @returns {unknown} The API reads a number from a string. */
function valueOf(field) {
  if (field.type === "file" && field.multiple) {
    return Promise.all([...field.files].map(async (file) => ({ name: file.name, content: await readBase64(file) })));
  }
  if (field.type === "file") return readBase64(field.files[0]);
  if (field.type === "checkbox" && !field.hasAttribute("value")) return field.checked;
  // A count that stands for a list of things with only their numbers.
  if ("count" in field.dataset) return Array.from({ length: field.valueAsNumber }, (_, at) => ({ number: at + 1 }));
  if (field.type === "number") return field.value ? field.valueAsNumber : 0;
  // The venue's own date and time, which the browser's zone must not touch.
  if (field.dataset.day) return `${field.form.elements[field.dataset.day].value}T${field.value}`;
  if ("money" in field.dataset) return centsOf(field.value);
  if ("names" in field.dataset) return namesIn(field.value);
  if ("numbers" in field.dataset) return field.value.match(/\d+/g) || [];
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

/** @param {File} file @returns {Promise<string>} Its bytes, as JSON carries them. The server works out the text. */
function readBase64(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split(",")[1] || "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(file.slice(0, MOST_FILE_BYTES));
  });
}
