// Stands in for <dialog> where it is missing, as in Safari before 15.4. It does not keep the focus inside.

/** @param {HTMLElement} element @returns {HTMLDialogElement} The same, with `open`, `showModal` and `close`. */
export function asDialog(element) {
  if (element.showModal) return element;
  Object.defineProperty(element, "open", { get: () => element.hasAttribute("open") });
  element.classList.add("stand-in");
  element.showModal = () => element.setAttribute("open", "");
  element.close = () => {
    element.removeAttribute("open");
    element.dispatchEvent(new Event("close"));
  };
  element.querySelector("form[method=dialog]").addEventListener("submit", (event) => {
    event.preventDefault();
    element.close();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && element.open && element.close());
  return element;
}
