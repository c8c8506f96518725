// Brings part of the page up to date in place, so that focus, scrolling and open sections stay.

// `keeps` says which fields hold typing that is newer than the fresh copy.
export function patch(old, fresh, keeps = () => false) {
  const focused = document.activeElement;
  for (const section of old.querySelectorAll("details[open][id]")) {
    fresh.querySelector(`#${CSS.escape(section.id)}`)?.setAttribute("open", "");
  }
  morph(old, fresh, keeps);
  if (!focused.isConnected && focused.id) document.getElementById(focused.id)?.focus({ preventScroll: true });
}

function morph(old, fresh, keeps) {
  if (old.nodeName !== fresh.nodeName || old.id !== fresh.id) return old.replaceWith(fresh);
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const isField = old.matches("input, select, textarea");
  const { value, checked } = isField && keeps(old) ? old : fresh;
  copyAttributes(old, fresh);
  const [had, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  wanted.forEach((child, place) => (had[place] ? morph(had[place], child, keeps) : old.append(child)));
  for (const extra of had.slice(wanted.length)) extra.remove();
  if (isField && old.value !== value) old.value = value;
  if (isField) old.checked = checked;
}

function copyAttributes(old, fresh) {
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
}
