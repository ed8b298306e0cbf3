// Makes part of the page equal to a newer rendering by changing only what differs. Focus, typed text, ticked boxes and
// open <details> survive. An element with an id is matched by it; `data-keep` leaves an element's inside alone.

/** @param {Element} old @param {Element} fresh */
export function morph(old, fresh) {
  if (old.hasAttribute("data-keep")) return;
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

/** @param {Element} old @param {Element} fresh */
export function morphChildren(old, fresh) {
  let cursor = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const match = matchOf(wanted, cursor);
    if (!match) {
      old.insertBefore(wanted, cursor);
      continue;
    }
    removeUpTo(cursor, match);
    cursor = match.nextSibling;
    if (match instanceof Element) morph(match, wanted);
    else if (match.nodeValue !== wanted.nodeValue) match.nodeValue = wanted.nodeValue;
  }
  removeUpTo(cursor, null);
}

/** @param {Node} wanted @param {?Node} cursor @returns {?Node} The first node from there on that fits. */
function matchOf(wanted, cursor) {
  const same = (node) => node.nodeName === wanted.nodeName && node.id === wanted.id;
  if (!wanted.id) return cursor && same(cursor) ? cursor : null;
  while (cursor && !same(cursor)) cursor = cursor.nextSibling;
  return cursor;
}

/** @param {?Node} node @param {?Node} end */
function removeUpTo(node, end) {
  while (node !== end) {
    const next = node.nextSibling;
    node.remove();
    node = next;
  }
}
