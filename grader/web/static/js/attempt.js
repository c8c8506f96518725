// An attempt's pages: nothing typed is left behind on moving between items, or on finishing.

import "./item.js";
import { setClock } from "./clock.js";
import { startCountdown } from "./countdown.js";
import { recover, saveNow } from "./drafts.js";

const attempt = document.querySelector("[data-attempt]").dataset;
setClock(Number(attempt.now));
if ("open" in attempt) startCountdown();

// The finish and results pages were made without the recovered text, so they are out of date.
if (recover()) saveNow().then((saved) => saved && !document.querySelector("[data-item-form]") && location.reload());

// A page that Back brings out of the browser's memory shows the answers and verdicts that it had.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const destination = submitter?.dataset.leave;
  if (!destination && !form.matches("[data-finish]")) return;
  event.preventDefault();
  if (!(await saveNow())) return;
  if (destination) location.assign(destination);
  else form.submit();
});
