// Shows how an answer is being read while it is typed, and spreads a pasted vector over its boxes.

import { announce } from "./typing.js";

const PAUSE_MS = 350;
const timers = new WeakMap();

const boxesOf = (part) => [...part.querySelectorAll("input[type=text]")];
const textOf = (part) => boxesOf(part).map((box) => box.value);

async function ask(part, boxes) {
  const body = new URLSearchParams([["shape", part.dataset.shape], ...boxes.map((text) => ["box", text])]);
  try {
    const response = await fetch(part.closest("[data-reader]").dataset.reader, { method: "POST", body });
    return response.ok ? await response.json() : null;
  } catch {
    return null; // The preview is a courtesy: answering works without it.
  }
}

export async function preview(part) {
  const asked = textOf(part);
  const reply = asked.some((text) => text.trim()) ? await ask(part, asked) : null;
  if (asked.join("\n") !== textOf(part).join("\n")) return;
  const line = part.querySelector(".reading");
  line.innerHTML = reply?.html ?? "";
  line.classList.remove("stale");
}

async function spread(part, box) {
  const pasted = box.value;
  const boxes = boxesOf(part);
  const reply = await ask(part, boxes.map((_, place) => (place ? "" : pasted)));
  if (box.value !== pasted || !reply?.entries.every(Boolean)) return;
  boxes.forEach((each, place) => (each.value = reply.entries[place]));
  announce(box);
}

document.addEventListener("input", ({ target, inputType }) => {
  const part = target.closest("[data-shape]");
  if (!part) return;
  if (inputType === "insertFromPaste" && boxesOf(part).length > 1) spread(part, target);
  part.querySelector(".reading").classList.add("stale");
  clearTimeout(timers.get(part));
  timers.set(part, setTimeout(preview, PAUSE_MS, part));
});
