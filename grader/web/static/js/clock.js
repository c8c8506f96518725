// The server's time, whatever the device's clock says.

let offset = 0;
let lastSequence = 0;

export const serverNow = () => Date.now() + offset;

export function setClock(now) {
  offset = now - Date.now();
}

// Orders typing by when it happened. It never goes back, even if the clock does.
export function nextSequence(above = 0) {
  lastSequence = Math.max(serverNow(), lastSequence + 1, above + 1);
  return lastSequence;
}
