// Holds the one stream that all of a browser's tabs share, since it allows them only six connections to a host.

import { follow } from "./feed.js";

const tabs = new BroadcastChannel("venue");
let latest;

follow((venue) => {
  latest = venue;
  tabs.postMessage(venue);
});

addEventListener("connect", () => {
  if (latest !== undefined) tabs.postMessage(latest);
});
