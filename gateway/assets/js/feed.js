// Follows the venue. EventSource gives up after an error status and never notices a silent link, so it is not left to
// reconnect by itself.

const WATCH = "/boliche.venue.v1.VenueService/WatchVenue?message=%7B%7D";
const RETRY_MS = 1000;
/** A watch answers at once, so one that has not by then is lost. */
const ANSWER_MS = 8000;
/** A dead connection looks like a quiet venue, so the watch is opened again after this much silence. */
const QUIET_MS = 20000;

/**
 * @param {(venue: ?object) => void} report Gets each state, and null when the connection is lost.
 * @returns {() => void} Stops following.
 */
export function follow(report) {
  let source;
  let timer;

  /** @param {number} delay @param {() => void} step */
  function after(delay, step) {
    clearTimeout(timer);
    timer = setTimeout(step, delay);
  }

  function connect() {
    source?.close();
    source = new EventSource(WATCH);
    source.onerror = lose;
    source.onmessage = ({ data }) => {
      after(QUIET_MS, connect);
      report(JSON.parse(data).venue);
    };
    after(ANSWER_MS, lose);
  }

  function lose() {
    source.close();
    after(RETRY_MS, connect);
    report(null);
  }

  connect();
  return () => {
    source.close();
    clearTimeout(timer);
  };
}
