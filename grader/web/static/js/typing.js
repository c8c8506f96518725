// Takes what is typed out of a part of an item, and puts it back.

export const fieldsOf = (part) => [...part.querySelectorAll("[name]")];
export const announce = (field) => field.dispatchEvent(new Event("input", { bubbles: true }));
const isTicked = (field) => field.type === "radio" || field.type === "checkbox";

export function typedIn(part) {
  const sent = fieldsOf(part).filter((field) => !isTicked(field) || field.checked);
  return sent.map((field) => [field.name, field.value]);
}

// Says whether that changed the part.
export function putBack(part, typed) {
  const before = JSON.stringify(typedIn(part));
  const values = typed.map(([, value]) => value);
  fieldsOf(part).forEach((field, place) => {
    if (isTicked(field)) field.checked = values.includes(field.value);
    else if (field.type !== "hidden") field.value = values[place];
  });
  if (JSON.stringify(typedIn(part)) === before) return false;
  part.classList.add("edited");
  part.querySelector(".reading")?.replaceChildren();
  return true;
}

// On a slow connection, the boxes are there some time before the scripts that listen to them.
export function announceEarlyTyping() {
  for (const field of document.querySelectorAll("[data-part] [name]")) {
    if (isTicked(field) ? field.checked !== field.defaultChecked : field.value !== field.defaultValue) announce(field);
  }
}
