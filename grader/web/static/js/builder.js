// Runs the buttons of the quiz builder and the question editor in place, and keeps the preview in step.

import "./reading.js";
import { LAPSED, parse, post } from "./network.js";
import { patch } from "./patch.js";

const PAUSE_MS = 500;
const form = document.getElementById("builder");
const status = Object.assign(document.createElement("p"), { className: "visually-hidden", role: "status" });
form.after(status);

let isUnsaved = "unsaved" in form.dataset;
let isSaving = false;
let typedSince = new Set();
let queue = Promise.resolve();
let timer;

// One at a time, since each starts from the form as the last one left it.
const inTurn = (job) => (queue = queue.then(job, job));

async function ask(action) {
  typedSince = new Set();
  const reply = await post(form.getAttribute("action"), [...new FormData(form), ["do", action]], (cause) =>
    report(cause === LAPSED ? "You are signed out. Sign in again in a new tab: this one carries on." : "The server is not answering. Retrying: keep this tab open."),
  );
  const fresh = parse(reply.html ?? "").getElementById(form.id);
  report(fresh ? "" : (reply.json?.detail ?? "That did not go through. Try again."));
  return fresh;
}

const report = (trouble) => (document.getElementById("trouble").textContent = trouble);

async function press(action, buttonId) {
  const fresh = await ask(action);
  if (!fresh) return;
  patch(form, fresh, (field) => typedSince.has(field));
  const [verb] = action.split(":");
  if (verb === "show") document.getElementById("preview").focus();
  if (verb === "remove") document.getElementById("items").focus();
  if (document.getElementById(buttonId)?.disabled) document.getElementById(`item.${action.slice(verb.length + 1)}.`).focus();
  form.querySelector("[autofocus]")?.focus();
  status.textContent = verb === "check" ? verdicts() : (form.dataset.status ?? `The quiz has ${form.querySelectorAll("[data-item]").length} items.`);
}

const verdicts = () => [...form.querySelectorAll("[data-feedback]")].map((each) => each.textContent).join(" ");

// Only what follows from the fields is renewed, so that no fault is shown on a half-typed one.
async function follow(itemId) {
  const fresh = await ask(itemId ? `refresh:${itemId}` : "refresh");
  for (const region of fresh?.querySelectorAll("[data-follows]") ?? []) {
    const old = document.getElementById(region.id);
    if (old && !old.contains(document.activeElement)) patch(old, region);
  }
}

form.addEventListener("input", ({ target }) => {
  typedSince.add(target);
  if (target.closest("#preview")) return;
  isUnsaved = true;
  clearTimeout(timer);
  if (target.id === "title") return;
  timer = setTimeout(inTurn, PAUSE_MS, () => follow(target.closest("[data-item]")?.dataset.item));
});

form.addEventListener("submit", (event) => {
  const { value: action, id } = event.submitter;
  clearTimeout(timer);
  event.preventDefault();
  if (action === "save") return inTurn(save);
  isUnsaved ||= !/^(check|redraw|show)/.test(action);
  inTurn(() => press(action, id));
});

// Leaving for an error page would lose the form, so the server is tried first.
async function save() {
  if (isSaving || !(await ask("refresh"))) return;
  [isSaving, isUnsaved] = [true, false];
  const pressed = Object.assign(document.createElement("input"), { type: "hidden", name: "do", value: "save" });
  form.append(pressed);
  form.submit();
  pressed.remove();
}

addEventListener("pageshow", () => (isSaving = false));
addEventListener("beforeunload", (event) => {
  if (isUnsaved) event.preventDefault();
});

document.getElementById("faults")?.focus();
