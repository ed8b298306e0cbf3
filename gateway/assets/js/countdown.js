// Ticks each countdown on from `data-left`, the milliseconds that the server said were left. It only measures the time
// since then, so a television's wrong date does no harm. It is ECMAScript 5, to run where the modules do not.

(function () {
  "use strict";

  var TICK_MS = 250;
  var WARNING_MS = 5 * 60 * 1000;

  /** @param {number} left @returns {string} Such as "1:02:03", "4:59", or "+0:30" in overtime. */
  function digits(left) {
    var all = Math.abs(Math.ceil(left / 1000));
    var two = function (number) { return ("0" + number).slice(-2); };
    var minutes = Math.floor(all / 60);
    var start = minutes < 60 ? minutes : Math.floor(minutes / 60) + ":" + two(minutes % 60);
    return (left > 0 ? "" : "+") + start + ":" + two(all % 60);
  }

  /** @param {HTMLElement & {told?: string, end?: number}} countdown */
  function advance(countdown) {
    var told = countdown.getAttribute("data-left");
    if (countdown.told !== told) {
      countdown.told = told;
      countdown.end = performance.now() + Number(told);
    }
    var left = Math.min(countdown.end - performance.now(), Number(told));
    var figure = countdown.querySelector("b");
    if (figure.textContent !== digits(left)) figure.textContent = digits(left);

    var phase = left <= 0 ? "up" : left <= WARNING_MS ? "ending" : "running";
    if (phase === countdown.getAttribute("data-phase")) return;
    countdown.setAttribute("data-phase", phase);
    if (phase === "up") countdown.querySelector("small").textContent = countdown.getAttribute("data-up");
    // No event of the server marks this moment, yet the rest of the page may depend on it.
    var outdated = document.createEvent("Event");
    outdated.initEvent("page-outdated", false, false);
    document.dispatchEvent(outdated);
  }

  function tick() {
    Array.prototype.forEach.call(document.querySelectorAll(".countdown[data-left]"), advance);
  }

  document.addEventListener("page-updated", tick);
  setInterval(tick, TICK_MS);
  tick();
})();
