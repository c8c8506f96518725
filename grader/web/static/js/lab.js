// Keeps the lab's results in step with its form. Every number is worked out by the server.

import { connectDragging } from "./lab-drag.js";

// Smooth enough to watch, and well inside what the server allows a visitor with no account.
const FRAME_MS = 40;
const SETTLE_MS = 400;
const RETRY_MS = 1500;

const form = document.querySelector("#lab");
const showHandle = connectDragging(form);
const projecting = "view" in form.elements;
let wanted = null;
let fetching = false;
let settling;

function showRelevantControls() {
  for (const control of form.querySelectorAll("[data-weights]")) {
    control.hidden = Number(control.dataset.weights) > Number(form.elements.weights.value);
  }
  for (const control of form.querySelectorAll("[data-setting]")) {
    const { settings } = control.closest("fieldset").querySelector("option:checked").dataset;
    control.hidden = !settings.split(" ").includes(control.dataset.setting);
  }
}

const stopsOf = (slider) => slider.dataset.stops.split(" ").map(Number);

function moveSliderTo(box) {
  const slider = box.parentElement.querySelector("[type=range]");
  if (!slider) return;
  const gaps = stopsOf(slider).map((stop) => Math.abs(stop - box.valueAsNumber));
  if (box.value) slider.value = gaps.indexOf(Math.min(...gaps));
  slider.ariaValueText = box.value;
}

async function show(html) {
  const fresh = document.createElement("div");
  fresh.innerHTML = html;
  // Decoding first spares the plots a blank frame.
  await Promise.allSettled([...fresh.querySelectorAll("img")].map((image) => image.decode()));
  for (const region of [...fresh.children]) {
    document.getElementById(region.id).replaceChildren(...region.childNodes);
  }
  for (const control of form.querySelectorAll("[name]")) {
    const error = document.getElementById(`${control.name}-error`);
    control.ariaInvalid = error ? "true" : null;
  }
  document.querySelector("#lab-switch").search = queryFor(!projecting);
  showHandle();
}

function queryFor(projector) {
  const query = new URL(form.querySelector("#lab-address code").textContent).searchParams;
  if (projector) query.set("view", "projector");
  return `?${query}`;
}

// Browsers ration changes of address, and a screen reader should not read out every frame.
function settle() {
  history.replaceState(null, "", queryFor(projecting));
  const said = form.querySelector("#lab-errors").innerText || form.querySelector("#lab-key").innerText;
  form.querySelector("#lab-status").textContent = said;
}

const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));

// Returns 0, or how long to wait before asking again.
async function fetchAndShow(query) {
  const response = await fetch(`${form.dataset.results}?${query}`);
  if (response.status === 429 || response.status >= 500) {
    return 1000 * response.headers.get("Retry-After") || RETRY_MS;
  }
  // Anything but results means that the lab has been closed, and its page will say so.
  if (response.redirected || ![200, 400].includes(response.status)) location.reload();
  else await show(await response.text());
  return 0;
}

// One request at a time, always for the latest values, so replies cannot pile up or overtake.
async function refresh() {
  wanted = new URLSearchParams(new FormData(form));
  clearTimeout(settling);
  if (fetching) return;
  fetching = true;
  while (wanted) {
    const query = wanted;
    wanted = null;
    const frame = pause(FRAME_MS);
    const wait = await fetchAndShow(query).catch(() => RETRY_MS);
    form.querySelector("#lab-offline").hidden = !wait;
    if (wait) wanted ??= query;
    await (wait ? pause(wait) : frame);
  }
  fetching = false;
  settling = setTimeout(settle, SETTLE_MS);
}

form.addEventListener("input", ({ target }) => {
  if (target.type === "range") {
    const box = target.parentElement.querySelector("[type=number]");
    box.value = target.ariaValueText = stopsOf(target)[target.value];
  } else if (target.type === "number") moveSliderTo(target);
  else showRelevantControls();
  refresh();
});

// Enter in a box has nothing to add, and reloading would lose the keyboard's place.
form.addEventListener("submit", (event) => event.preventDefault());

form.querySelectorAll("[type=number]").forEach(moveSliderTo);
showHandle();
