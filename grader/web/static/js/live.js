// Keeps the live view up to date while it is being looked at.

import { ask, parse } from "./network.js";
import { patch } from "./patch.js";

const EVERY_MS = 5000;

async function refresh() {
  const reply = await ask(location.href);
  const regions = parse(reply?.html ?? "").querySelectorAll("[data-live]");
  for (const region of regions) patch(document.getElementById(region.id), region);
  const trouble = reply ? "Out of date: reload to sign in again." : "Out of date: the server is not answering.";
  document.getElementById("live-trouble").textContent = regions.length ? "" : trouble;
}

async function keepUp() {
  if (!document.hidden && document.getElementById("keep-up").checked) await refresh();
  setTimeout(keepUp, EVERY_MS);
}

setTimeout(keepUp, EVERY_MS);
