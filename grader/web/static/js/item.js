// Sends an item's form without leaving the page, so that a failed request loses nothing.

import "./reading.js";
import { parse, post, showTrouble } from "./network.js";
import { announce } from "./typing.js";

const announcer = Object.assign(document.createElement("div"), { className: "visually-hidden" });
announcer.setAttribute("role", "status");
document.body.append(announcer);

async function send(form, button) {
  const fields = new FormData(form, button);
  const answered = [...form.querySelectorAll("[data-part]")].filter(isAnswered).map((part) => part.dataset.part);
  const editedSince = new Set();
  const noteEdit = ({ target }) => editedSince.add(target);
  form.addEventListener("input", noteEdit);
  form.ariaBusy = "true";
  const reply = await post(button?.getAttribute("formaction") ?? form.getAttribute("action"), fields, showTrouble);
  form.ariaBusy = "false";
  form.removeEventListener("input", noteEdit);

  const page = parse(reply.json?.changes ?? reply.html ?? "");
  if (reply.json?.changes) {
    applyChanges(page);
  } else if (page.querySelector("main")) {
    replacePage(page, reply);
  } else {
    showTrouble(`That did not go through. ${reply.json?.detail ?? "Try again."}`);
    return;
  }
  const typingIn = [...editedSince].map(carryOver).pop();
  const verdicts = button?.dataset.focus ? [] : answered.map(feedbackOn).filter(Boolean);
  if (typingIn || verdicts.length > 1) announcer.textContent = verdicts.map((each) => each.textContent).join(" ");
  focus(typingIn ?? news(button, verdicts));
}

function applyChanges(page) {
  for (const change of page.querySelectorAll("template")) {
    document.querySelector(change.dataset.for).replaceWith(change.content);
  }
  for (const notice of document.querySelectorAll("main > .notice[role]")) notice.remove();
  showTrouble("");
}

function replacePage(page, reply) {
  document.querySelector("main").replaceWith(page.querySelector("main"));
  document.title = page.title;
  if (reply.redirected) history.replaceState(null, "", reply.url);
  document.dispatchEvent(new Event("page-replaced"));
}

function isAnswered(part) {
  return [...part.querySelectorAll("[name]")].some((field) => (field.type.startsWith("text") ? field.value : field.checked));
}

const feedbackOn = (part) => document.querySelector(`[data-feedback="${CSS.escape(part)}"]`);

// What was typed while the reply was on its way is newer than the reply.
function carryOver(old) {
  const field = document.getElementById(old.id);
  if (!field?.name) return null;
  Object.assign(field, { value: old.value, checked: old.checked });
  announce(field);
  return field;
}

function news(button, verdicts) {
  return (
    document.querySelector("main .notice[role=alert]") ??
    (button?.dataset.focus && document.querySelector(button.dataset.focus)) ??
    verdicts.find((each) => each.querySelector(".error, .warning")) ??
    verdicts.at(-1)
  );
}

function focus(element) {
  element ||= document.querySelector("main");
  if (!element.matches("input, textarea")) element.tabIndex = -1;
  element.focus();
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (event.defaultPrevented || !form.matches("[data-item-form]") || submitter?.matches("[data-leave]")) return;
  event.preventDefault();
  if (form.ariaBusy !== "true") send(form, submitter);
});

document.addEventListener("input", ({ target }) => target.closest("[data-part]")?.classList.add("edited"));

// Back would put old answers over the saved ones. Without scripts it is how unsent ones come back.
function forgetOnLeaving() {
  for (const form of document.querySelectorAll("[data-item-form]")) form.autocomplete = "off";
}
forgetOnLeaving();
document.addEventListener("page-replaced", forgetOnLeaving);
