// Keeps a page current by polling wherever the modules do not: in a browser that cannot run them, or after a fault.
// It is ECMAScript 5, and shares no code with them. It never leaves the page unless the server has just answered, so a
// restart cannot strand a television on the browser's error page.

(function () {
  "use strict";

  var TICK_MS = 2000;
  var FETCH_MS = 8000;
  /** The modules give a sign of life at least every ten seconds. */
  var TRUSTED_TICKS = 15;

  var root = document.documentElement;
  var page = document.getElementById("page");
  var trust = 0;
  var shown = "";

  /** @param {string} noticeId @param {string} messageId Empty to show nothing. */
  function show(noticeId, messageId) {
    var messages = document.getElementById("messages");
    var message = messageId && (messages.content || messages).querySelector("#" + messageId);
    document.getElementById(noticeId).textContent = message ? message.textContent : "";
  }

  /** @param {number} status @param {?Document} fetched */
  function apply(status, fetched) {
    var fresh = fetched && fetched.getElementById("page");
    var failed = fresh && status >= 500 && !fetched.getElementById("damaged");
    show("connection", !fresh ? "offline" : failed ? "unavailable" : "");
    if (!fresh || failed) return;
    if (fetched.documentElement.getAttribute("data-version") !== root.getAttribute("data-version")) {
      location.reload();
    } else if (fresh.innerHTML !== shown) {
      shown = fresh.innerHTML;
      document.title = fetched.title;
      page.className = fresh.className;
      page.setAttribute("data-watch", fresh.getAttribute("data-watch"));
      page.innerHTML = shown;
    }
  }

  function poll() {
    var request = new XMLHttpRequest();
    request.open("GET", location.pathname + location.search);
    request.setRequestHeader("accept-language", root.lang);
    request.responseType = "document";
    request.timeout = FETCH_MS;
    request.onloadend = function () {
      setTimeout(tick, TICK_MS);
      if (!trust) apply(request.status, request.response);
    };
    request.send();
  }

  function tick() {
    var isSeen = !document.hidden && page.getAttribute("data-watch");
    if (isSeen && !trust) return poll();
    if (isSeen) trust -= 1;
    setTimeout(tick, TICK_MS);
  }

  document.addEventListener("live", function () {
    trust = TRUSTED_TICKS;
    shown = "";
  });
  document.addEventListener("live-failed", function () {
    trust = 0;
  });

  // By now the modules have run, if they ever will. A page that only shows scores loses nothing worth a notice.
  addEventListener("load", function () {
    if (!trust && page.querySelector("[data-call], [data-panel]")) show("notice", "script_fault");
    tick();
  });
})();
