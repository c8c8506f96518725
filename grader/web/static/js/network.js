// Posting that outlasts a dropped connection, a restarting server and a lapsed sign-in.

// The server words its errors as JSON for whoever prefers it.
const HEADERS = { Accept: "application/json, text/html;q=0.9", "X-Requested-With": "fetch" };
const PASSING = [408, 429, 502, 503, 504];
const PATIENCE_MS = 15_000;
const LONGEST_PAUSE_MS = 8000;

export const RETRYING = "Not saved, retrying. Keep working: what you type is kept on this device.";
export const LAPSED = "Not saved: your sign-in has lapsed. What you type is kept on this device.";

const tokenIn = (page) => page.querySelector("[name=csrf_token]");
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

// The whole reply, or null if none came.
export async function ask(url, options = {}) {
  try {
    const response = await fetch(url, { headers: HEADERS, signal: AbortSignal.timeout(PATIENCE_MS), ...options });
    const { ok, status, redirected } = response;
    const isJson = /json/.test(response.headers.get("Content-Type"));
    const content = isJson ? { json: await response.json() } : { html: await response.text() };
    return PASSING.includes(status) ? null : { ok, status, redirected, url: response.url, ...content };
  } catch {
    return null;
  }
}

export function postOnce(url, fields, options = {}) {
  const body = new URLSearchParams(fields);
  body.set("csrf_token", tokenIn(document).value);
  return ask(url, { method: "POST", body, ...options });
}

// Tries until the server accepts or refuses. `report` is told of any trouble meanwhile.
export async function post(url, fields, report) {
  let renewed = false;
  for (let wait = 500; ; wait = Math.min(2 * wait, LONGEST_PAUSE_MS)) {
    const reply = await postOnce(url, fields);
    const unrecognised = reply?.status === 401 || (reply?.status === 400 && !renewed);
    if (reply && !unrecognised) return reply;
    const trouble = reply ? await renewToken() : RETRYING;
    renewed = !trouble;
    if (trouble) report(trouble);
    await pause(wait);
  }
}

// Signing in again, in another tab, voids this page's token. Returns what stands in the way.
async function renewToken() {
  const reply = await ask(location.href);
  if (!reply) return RETRYING;
  if (!reply.ok) return LAPSED;
  const { value } = tokenIn(parse(reply.html));
  for (const field of document.querySelectorAll("[name=csrf_token]")) field.value = value;
  return null;
}

// Spread out, so that a class does not return all at once.
function pause(milliseconds) {
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds * (0.5 + Math.random()));
    addEventListener("online", resolve, { once: true });
  });
}

export function showTrouble(text) {
  const place = document.querySelector(".trouble");
  if (!place || (place.dataset.text ?? "") === text) return;
  place.dataset.text = text;
  const notice = Object.assign(document.createElement("p"), { className: "notice warning" });
  const words = notice.appendChild(document.createElement("span"));
  words.append(text);
  if (text === LAPSED && window.top !== window) {
    words.append(" Open the quiz again from your course’s site."); // a frame's cookies are its own
  } else if (text === LAPSED) {
    const link = { href: place.dataset.signIn, target: "_blank", textContent: "Sign in again in a new tab" };
    words.append(" ", Object.assign(document.createElement("a"), link), ", then come back to this one.");
  }
  place.replaceChildren(...(text ? [notice] : []));
}
