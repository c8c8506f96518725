// An attempt's pages: nothing typed is left behind on moving between items, or on finishing.

import "./item.js";
import { startCountdown } from "./countdown.js";
import { recover, saveNow } from "./drafts.js";

if ("open" in document.querySelector("[data-attempt]").dataset) startCountdown();

// The finish and results pages were made without the recovered text, so they are out of date.
if (recover()) saveNow().then((saved) => saved && !document.querySelector("[data-item-form]") && location.reload());

document.addEventListener("submit", async (event) => {
  const { target: form, submitter } = event;
  const destination = submitter?.dataset.leave;
  if (!destination && !form.matches("[data-finish]")) return;
  event.preventDefault();
  if (!(await saveNow())) return;
  if (destination) location.assign(destination);
  else form.submit();
});
