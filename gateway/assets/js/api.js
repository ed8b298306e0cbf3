// Calls the public JSON API. A change keeps its request id until it is answered, so it is applied once at most.

import { guestHeaders } from "./guest.js";
import { exchange } from "./network.js";

const SERVICES = {
  lanes: "boliche.lane.v1.LaneSessionService",
  control: "boliche.lane.v1.LaneControlService",
  match: "boliche.lane.v1.MatchService",
  board: "boliche.boardgame.v1.BoardGameService",
  bowlers: "boliche.bowler.v1.BowlerService",
  desk: "boliche.desk.v1.DeskService",
  league: "boliche.league.v1.LeagueService",
};
const RETRYABLE = [502, 503, 504];
const ATTEMPT_MS = 5000;
const GIVE_UP_MS = 45000;

/** A call that the API refused, or that it never answered. */
export class Refusal extends Error {
  /**
   * @param {string} reason The ErrorInfo reason, or "unconfirmed".
   * @param {string} message
   * @param {Record<string, string>} metadata
   */
  constructor(reason, message, metadata = {}) {
    super(message);
    this.reason = reason;
    this.metadata = metadata;
  }
}

/** The call whose outcome is not known. Making it again by hand is one more retry. */
let unanswered = { call: "", requestId: "" };

/**
 * @param {string} rpc Such as "lanes/RecordRoll".
 * @param {object} request
 * @returns {Promise<any>} The response.
 */
export async function change(rpc, request) {
  const call = rpc + JSON.stringify(request);
  if (unanswered.call !== call) unanswered = { call, requestId: newId() };
  const body = JSON.stringify({ ...request, requestId: unanswered.requestId });
  const deadline = Date.now() + GIVE_UP_MS;

  for (let pause = 250; Date.now() < deadline; pause = Math.min(pause * 2, 2000)) {
    const answer = await post(rpc, body);
    if (answer) {
      unanswered = { call: "", requestId: "" };
      if (answer.ok) return answer.json;
      throw new Refusal(answer.reason, answer.json.message, answer.metadata);
    }
    await new Promise((resume) => setTimeout(resume, pause));
  }
  throw new Refusal("unconfirmed", "");
}

/**
 * Makes a call that changes nothing, once.
 * @param {string} rpc @param {object} request @returns {Promise<any>} The response.
 */
export async function read(rpc, request) {
  const answer = await post(rpc, JSON.stringify(request));
  if (answer && answer.ok) return answer.json;
  throw answer ? new Refusal(answer.reason, answer.json.message, answer.metadata) : new Refusal("offline", "");
}

/**
 * @param {string} rpc
 * @param {string} body
 * @returns {Promise<?{ok: boolean, reason: string, metadata?: object, json: any}>} Null if the call is worth repeating.
 */
async function post(rpc, body) {
  const [service, method] = rpc.split("/");
  const headers = { "content-type": "application/json", ...guestHeaders() };
  const answer = await exchange(`/${SERVICES[service]}/${method}`, { method: "POST", headers, body }, ATTEMPT_MS);
  const json = answer && !RETRYABLE.includes(answer.status) && jsonIn(answer.text);
  if (!json) return null;
  const { reason = "", metadata } = (json.details || []).find((detail) => detail.reason) || {};
  return { ok: answer.status === 200, reason, metadata, json };
}

/** @param {string} text @returns {any} Null unless it is JSON. Anything else came from a proxy, not from the API. */
function jsonIn(text) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** @returns {string} A UUID of version 7: the time, then random bits. The server stores ids that rise with time fastest. */
function newId() {
  const time = Date.now().toString(16).padStart(12, "0");
  const bytes = crypto.getRandomValues(new Uint8Array(10));
  bytes[0] = 0x70 | (bytes[0] & 0x0f);
  bytes[2] = 0x80 | (bytes[2] & 0x3f);
  const random = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return (time + random).replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}
