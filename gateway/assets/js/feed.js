// A worker that holds one stream of wake-ups for all of a browser's tabs, which have only six connections to a host
// between them. Where workers cannot be shared, each tab runs its own. It is no module, for the sake of old browsers.
//
// A tab posts the subjects that it shows. It is told "changed", "lost" or "fault", and now and then "roll-call", which
// it answers.

/** The server's bound for one stream. A tab whose subjects do not fit is woken at each roll call instead. */
const MOST_SUBJECTS = 32;
const ROLL_CALL_MS = 10000;
const RETRY_MS = 1000;
/** The server answers at once, and then at least every ten seconds. */
const ANSWER_MS = 8000;
const SILENCE_MS = 25000;

/** @type {Map<MessagePort, {subjects: string[], present: boolean}>} */
const tabs = new Map();
/** @type {string[]} */
let followed = [];
/** @type {EventSource | undefined} */
let source;
let timer = 0;

/** @param {number} delay @param {() => void} step */
function after(delay, step) {
  clearTimeout(timer);
  timer = setTimeout(step, delay);
}

/** EventSource gives up after an error status and never notices a silent link, so it is not left to reconnect. */
function connect() {
  if (source) source.close();
  clearTimeout(timer);
  const subjects = [].concat(...Array.from(tabs.values(), (tab) => tab.subjects));
  followed = [...new Set(subjects)].slice(-MOST_SUBJECTS);
  if (!followed.length) return;
  source = new EventSource(`/live?follow=${followed.join()}`);
  source.onerror = lose;
  source.onmessage = ({ data }) => {
    after(SILENCE_MS, lose);
    for (const [port, tab] of tabs) if (tab.subjects.includes(data)) port.postMessage("changed");
  };
  after(ANSWER_MS, lose);
}

function lose() {
  source.close();
  after(RETRY_MS, connect);
  for (const port of tabs.keys()) port.postMessage("lost");
}

/** A new stream begins by naming every subject, so a tab that joins misses nothing. @param {MessagePort} port */
function serve(port) {
  port.onmessage = ({ data: subjects }) => {
    const before = tabs.has(port) ? tabs.get(port).subjects : [];
    if (subjects.length) tabs.set(port, { subjects, present: true });
    else tabs.delete(port);
    if (subjects.join() !== before.join()) connect();
  };
}

// A tab that crashes says no goodbye. One that was only held up comes back with its late answer.
setInterval(() => {
  const absent = [...tabs.keys()].filter((port) => !tabs.get(port).present);
  absent.forEach((port) => tabs.delete(port));
  if (absent.length) connect();
  for (const [port, tab] of tabs) {
    tab.present = false;
    port.postMessage("roll-call");
    if (tab.subjects.some((subject) => !followed.includes(subject))) port.postMessage("changed");
  }
}, ROLL_CALL_MS);

// A shared worker's errors reach no tab by themselves.
self.onerror = () => tabs.forEach((_, port) => port.postMessage("fault"));

if ("onconnect" in self) self.onconnect = ({ ports }) => serve(ports[0]);
else serve(self);
