// The server stores a practice answer when it is checked. Until then, this tab keeps it.

import "./item.js";
import { announce, announceEarlyTyping, fieldsOf, putBack, typedIn, withStorage } from "./typing.js";

const keyOf = (part) => `ravine:${part.closest("form").getAttribute("action")}:${part.dataset.part}`;

document.addEventListener("input", ({ target }) => {
  const part = target.closest("[data-part]");
  if (part) withStorage("sessionStorage", (storage) => storage.setItem(keyOf(part), JSON.stringify(typedIn(part))));
});

announceEarlyTyping();
withStorage("sessionStorage", (storage) => {
  for (const part of document.querySelectorAll("[data-part]")) {
    const typed = JSON.parse(storage.getItem(keyOf(part)));
    if (typed && putBack(part, typed)) announce(fieldsOf(part)[0]);
  }
});
