// Saves typing as it happens. Text stays on this device until the server has it.

import { nextSequence, setClock } from "./clock.js";
import { post, postOnce, showTrouble } from "./network.js";
import { preview } from "./reading.js";
import { announceEarlyTyping, fieldsOf, putBack, typedIn } from "./typing.js";

const PAUSE_MS = 1000;
const unsent = new Map();
let timer = null;
let saving = null;

// In practice each item is an attempt of its own, and the next one takes its place in the page.
const attempt = () => document.querySelector("[data-attempt]")?.dataset;
const prefix = () => `ravine:${attempt()?.attempt}:`;
const itemForm = () => document.querySelector("form[data-drafts]");
const keyOf = (form, part) => `${prefix()}${form.dataset.drafts}:${part.dataset.part}`;
const sequencesIn = (form) => JSON.parse(form.dataset.sequences);
const sequenceFor = (form) => nextSequence(Math.max(...Object.values(sequencesIn(form))));

// A frame or a private window may have no storage. Typing is then kept while the page is open.
function withStorage(use) {
  try {
    use(localStorage);
  } catch {}
}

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
  const draft = {
    url: form.dataset.drafts,
    part: part.dataset.part,
    fields: typedIn(part),
    sequence: sequenceFor(form),
  };
  const key = keyOf(form, part);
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

function show(draft) {
  const form = itemForm();
  if (draft.url !== form?.dataset.drafts || draft.sequence <= sequencesIn(form)[draft.part]) return;
  const part = form.querySelector(`[data-part="${CSS.escape(draft.part)}"]`);
  if (putBack(part, draft.fields) && part.dataset.shape) preview(part);
}

// Picks up what an earlier page could not send, and says whether there was any.
export function recover() {
  announceEarlyTyping();
  withStorage((storage) => {
    for (const key of Object.keys(storage)) {
      if (key.startsWith(prefix())) unsent.set(key, JSON.parse(storage.getItem(key)));
    }
  });
  for (const draft of unsent.values()) {
    nextSequence(draft.sequence);
    show(draft);
  }
  return unsent.size > 0;
}

setClock(Number(attempt().now));

// A page that Back brings out of the browser's memory shows the answers and verdicts that it had.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.addEventListener("input", ({ target }) => {
  const part = target.closest("form[data-drafts] [data-part]");
  if (part) keep(target.form, part);
});

// What is typed in another tab appears in this one, which would otherwise submit the older text.
addEventListener("storage", ({ key, newValue }) => {
  if (!newValue || !key.startsWith(prefix())) return;
  const draft = JSON.parse(newValue);
  nextSequence(draft.sequence);
  show(draft);
});

document.addEventListener("formdata", ({ target: form, formData }) => {
  if (form !== itemForm()) return;
  formData.set("sequence", sequenceFor(form));
  if (!formData.has("hint") && !formData.has("flag")) return;
  // These take along only unsaved text: another device may have saved over the rest.
  for (const part of form.querySelectorAll("[data-part]")) {
    if (!unsent.has(keyOf(form, part))) fieldsOf(part).forEach((field) => formData.delete(field.name));
  }
}, true);

// A page that is hidden may never run again.
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) return;
  for (const [key, draft] of unsent) {
    postOnce(draft.url, bodyOf(draft), { keepalive: true }).then((reply) => reply?.ok && forget(key, draft));
  }
  saveNow();
});
