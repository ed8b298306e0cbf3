// The one list of bowlers that is open under a name's field, for the pointer and for the arrow keys.

/** @type {?{list: HTMLElement, field: HTMLInputElement, choose: (index: number) => void, active: number}} */
let shown = null;

/**
 * @param {HTMLElement} list @param {HTMLInputElement} field
 * @param {any[]} bowlers @param {(bowler: any) => void} pick
 */
export function showOffers(list, field, bowlers, pick) {
  hideOffers();
  if (!bowlers.length) return;
  const choose = (index) => {
    hideOffers();
    pick(bowlers[index]);
  };
  shown = { list, field, choose, active: -1 };
  bowlers.forEach(({ name, games, average, demo }, index) => {
    const item = list.appendChild(Object.assign(document.createElement("li"), { id: `offer-${index}` }));
    item.setAttribute("role", "option");
    const add = (tag, className, textContent) =>
      item.append(Object.assign(document.createElement(tag), { className, textContent }));
    add("bdi", "name", name);
    if (demo) add("span", "tag demo", list.dataset.demo);
    add("small", "", `${list.dataset.average} ${games ? average : "–"} · ${list.dataset.games} ${games}`);
    // The field keeps the focus, and a phone its keyboard.
    item.addEventListener("mousedown", (event) => event.preventDefault());
    item.addEventListener("click", () => choose(index));
  });
  list.hidden = false;
  field.setAttribute("role", "combobox");
  field.setAttribute("aria-expanded", "true");
}

function hideOffers() {
  if (!shown) return;
  shown.list.hidden = true;
  shown.list.textContent = "";
  shown.field.setAttribute("aria-expanded", "false");
  shown.field.removeAttribute("aria-activedescendant");
  shown = null;
}

/** @param {KeyboardEvent} event */
export function moveAmongOffers(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!shown || event.isComposing) return;
  if (step) {
    const items = [...shown.list.children];
    shown.active = (Math.max(shown.active, step < 0 ? 0 : -1) + step + items.length) % items.length;
    items.forEach((item, index) => item.setAttribute("aria-selected", index === shown.active));
    shown.field.setAttribute("aria-activedescendant", items[shown.active].id);
  } else if (event.key === "Enter" && shown.active >= 0) {
    shown.choose(shown.active);
  } else if (event.key === "Escape") {
    hideOffers();
  } else {
    if (["Enter", "Tab"].includes(event.key)) hideOffers();
    return;
  }
  event.preventDefault();
}

// Not as soon as the field loses the focus, or what is below the list would move away from under the press.
document.addEventListener("click", ({ target }) => shown && target !== shown.field && hideOffers());
