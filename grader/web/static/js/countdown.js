// Shows the time left. The server keeps the limit: this only watches, and notices extra time.

import { serverNow, setClock } from "./clock.js";
import { saveNow } from "./drafts.js";
import { ask } from "./network.js";

const MINUTE = 60;
const HOUR = 3600;
const WARNINGS = [10 * MINUTE, 5 * MINUTE, MINUTE];

const { statusUrl, summaryUrl, ends } = document.querySelector("[data-attempt]").dataset;
const announcer = Object.assign(document.createElement("div"), { className: "visually-hidden" });
let endsAt = Number(ends);
let checkedAt = serverNow();
let leftBefore = null;

function written(seconds) {
  const pad = (number) => String(Math.floor(number)).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / HOUR), Math.floor((seconds % HOUR) / MINUTE)];
  return `${hours ? `${hours}:${pad(minutes)}` : minutes}:${pad(seconds % MINUTE)}`;
}

async function check() {
  checkedAt = serverNow();
  const reply = await ask(statusUrl);
  if (!reply?.ok) return;
  setClock(reply.json.now);
  checkedAt = serverNow();
  endsAt = reply.json.ends_at ?? Infinity;
  if (!reply.json.is_open && (await saveNow())) location.assign(summaryUrl);
}

function show(left) {
  const timer = document.querySelector(".countdown");
  if (!timer) return;
  timer.hidden = left === Infinity || (left > HOUR && !("timed" in timer.dataset));
  timer.classList.toggle("urgent", left <= 5 * MINUTE);
  timer.lastElementChild.textContent = left ? `${written(left)} left` : "Time is up";
}

function tick() {
  const left = Math.max(0, Math.ceil((endsAt - serverNow()) / 1000));
  show(left);
  const passed = [...WARNINGS, 0].findLast((mark) => left <= mark && leftBefore > mark);
  if (passed !== undefined) announcer.textContent = passed ? `${passed / MINUTE} min left.` : "Time is up.";
  leftBefore = left;
  if (left <= 2) saveNow();
  const secondsBetweenChecks = left > 4 * HOUR ? 10 * MINUTE : left ? 45 : 5;
  // Either way, since the device's clock may have been set back.
  if (Math.abs(serverNow() - checkedAt) > 1000 * secondsBetweenChecks) check();
}

export function startCountdown() {
  document.addEventListener("attempt-over", check);
  if (!ends) return;
  announcer.setAttribute("role", "alert");
  document.body.append(announcer);
  checkedAt = serverNow();
  tick();
  setInterval(tick, 250);
  document.addEventListener("page-replaced", tick);
}
