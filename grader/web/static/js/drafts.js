// Saves typing as it happens. Text stays on this device until the server has it.

import { nextSequence } from "./clock.js";
import { post, postOnce, showTrouble } from "./network.js";

const PAUSE_MS = 1000;
const attempt = document.querySelector("[data-attempt]").dataset;
const prefix = `ravine:${attempt.attempt}:`;
const unsent = new Map();
let timer = null;
let saving = null;

// A frame or a private window may have no storage. Typing is then kept while the page is open.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

const itemForm = () => document.querySelector("form[data-drafts]");
const fieldsOf = (part) => [...part.querySelectorAll("[name]")];
const isTicked = (field) => field.type === "radio" || field.type === "checkbox";
const sequencesIn = (form) => JSON.parse(form.dataset.sequences);
const sequenceFor = (form) => nextSequence(Math.max(...Object.values(sequencesIn(form))));

function say(text, state) {
  const status = document.querySelector("[data-save-state]");
  if (!status) return;
  status.textContent = text;
  status.dataset.saveState = state;
}

function report(trouble) {
  say("Not saved, retrying", "failed");
  showTrouble(trouble);
}

function keep(form, part) {
  const sent = fieldsOf(part).filter((field) => !isTicked(field) || field.checked);
  const draft = {
    url: form.dataset.drafts,
    part: part.dataset.part,
    fields: sent.map((field) => [field.name, field.value]),
    sequence: sequenceFor(form),
  };
  const key = `${prefix}${draft.url}:${draft.part}`;
  unsent.set(key, draft);
  withStorage((storage) => storage.setItem(key, JSON.stringify(draft)));
  if (!saving) say("Saving…", "saving");
  timer ??= setTimeout(saveNow, PAUSE_MS);
}

function forget(key, draft) {
  if (unsent.get(key) === draft) unsent.delete(key);
  withStorage((storage) => storage.getItem(key) === JSON.stringify(draft) && storage.removeItem(key));
}

const bodyOf = (draft) => [...draft.fields, ["sequence", draft.sequence]];

async function sendAll() {
  while (unsent.size) {
    const [[key, draft]] = unsent;
    const reply = await post(draft.url, bodyOf(draft), report);
    // Text that comes too late is refused, but kept for the teacher.
    if (!reply.ok && reply.status !== 409) {
      say("Not saved", "failed");
      showTrouble(`Not saved. ${reply.json?.detail ?? "Try again."}`);
      return false;
    }
    forget(key, draft);
    if (!reply.ok) document.dispatchEvent(new Event("attempt-over"));
  }
  say("Saved", "saved");
  showTrouble("");
  return true;
}

// Resolves, to whether all is saved, once the server has answered for everything typed so far.
export function saveNow() {
  clearTimeout(timer);
  timer = null;
  if (!unsent.size) return Promise.resolve(true);
  saving ??= sendAll().finally(() => (saving = null));
  return saving;
}

function putBack(form, draft) {
  const part = form.querySelector(`[data-part="${CSS.escape(draft.part)}"]`);
  const values = draft.fields.map(([, value]) => value);
  fieldsOf(part).forEach((field, place) => {
    if (isTicked(field)) field.checked = values.includes(field.value);
    else if (field.type !== "hidden") field.value = values[place];
  });
  part.classList.add("edited");
  part.querySelector(".reading")?.replaceChildren();
}

// Picks up what an earlier page could not send, and says whether there was any.
export function recover() {
  withStorage((storage) => {
    for (const key of Object.keys(storage)) {
      if (key.startsWith(prefix)) unsent.set(key, JSON.parse(storage.getItem(key)));
    }
  });
  const form = itemForm();
  for (const draft of unsent.values()) {
    nextSequence(draft.sequence);
    if (draft.url === form?.dataset.drafts && draft.sequence > sequencesIn(form)[draft.part]) putBack(form, draft);
  }
  return unsent.size > 0;
}

document.addEventListener("input", ({ target }) => {
  const part = target.closest("form[data-drafts] [data-part]");
  if (part) keep(target.form, part);
});

document.addEventListener("formdata", ({ target, formData }) => {
  if (target === itemForm()) formData.set("sequence", sequenceFor(target));
}, true);

// A page that is hidden may never run again.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  for (const [key, draft] of unsent) {
    postOnce(draft.url, bodyOf(draft), { keepalive: true }).then((reply) => reply?.ok && forget(key, draft));
  }
  saveNow();
});
