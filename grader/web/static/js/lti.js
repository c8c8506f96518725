// The steps of an LTI exchange that happen in the browser.

const REPLY_WAIT_MS = 3000;

// Ask the platform's storage frame. Resolves to null if it refuses or stays silent.
function askPlatform({ frame = "_parent", origin, key }, subject, value) {
  const message_id = crypto.randomUUID();
  const host = window.opener ?? window.parent;
  return new Promise((resolve) => {
    setTimeout(resolve, REPLY_WAIT_MS, null);
    addEventListener("message", ({ origin: sender, data }) => {
      const isReply = data?.subject === `${subject}.response` && data.message_id === message_id;
      if (sender === origin && isReply) resolve(data.error ? null : data);
    });
    const target = frame === "_parent" ? host : host.frames[frame];
    target.postMessage({ subject, message_id, key, value }, origin);
  }).catch(() => null);
}

function keepsCookies() {
  document.cookie = "ravine-trial=1; Max-Age=5; SameSite=None; Secure; Partitioned";
  return document.cookie.includes("ravine-trial=1");
}

async function storeProof({ dataset }) {
  if (!dataset.frame) return; // the platform offered no storage
  if (await askPlatform(dataset, "lti.put_data", dataset.value)) location.replace(dataset.next);
}

async function fetchProof(form) {
  const reply = await askPlatform(form.dataset, "lti.get_data");
  if (!reply?.value) return;
  form.elements.proof.value = reply.value;
  if (keepsCookies()) return form.submit();
  document.querySelector("h1").textContent = "Open Ravine in a new window";
  document.getElementById("refusal").hidden = true;
  form.hidden = false;
}

function closeOnClick(button) {
  const close = { subject: "org.imsglobal.lti.close" };
  button.addEventListener("click", () => (window.opener ?? window.parent).postMessage(close, "*"));
}

const steps = {
  "store-proof": storeProof,
  "fetch-proof": fetchProof,
  answer: (form) => form.submit(),
  close: closeOnClick,
};

for (const [id, step] of Object.entries(steps)) {
  const element = document.getElementById(id);
  if (element) step(element);
}
