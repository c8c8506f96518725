// Moves the lab's starting point by pointer or arrow keys, through its boxes in the form.

const KEYS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowDown: [1, -1], ArrowUp: [1, 1] };
const NOTCHES_WITH_SHIFT = 5;

// Returns a function that puts the handle where the form says that the start is.
export function connectDragging(form) {
  const stage = form.querySelector(".lab-stage");
  const handle = stage.querySelector(".lab-handle");
  const view = () => JSON.parse(stage.querySelector("img")?.dataset.view ?? "null");
  const valueOf = (drag) => form.elements[drag.field].valueAsNumber;

  function showHandle() {
    handle.hidden = !view();
    if (handle.hidden) return;
    const { drags, start } = view();
    ["left", "top"].forEach((side, axis) => {
      const drag = drags[axis];
      const share = drag ? drag.origin + drag.scale * valueOf(drag) : NaN;
      handle.style[side] = `${100 * (share >= 0 && share <= 1 ? share : start[axis])}%`;
    });
  }

  function move(destination) {
    const { drags, reach } = view();
    // Fixing the reach keeps the plot from rescaling under the pointer.
    form.elements.reach.value = reach;
    drags.forEach((drag, axis) => {
      const value = destination(drag, axis);
      if (value === null) return;
      const least = Math.ceil(drag.least / drag.notch);
      const most = Math.floor(drag.most / drag.notch);
      const notches = Math.min(Math.max(Math.round(value / drag.notch), least), most);
      form.elements[drag.field].value = Number((notches * drag.notch).toPrecision(12));
    });
    showHandle();
    form.elements[drags[0].field].dispatchEvent(new Event("input", { bubbles: true }));
  }

  function follow({ clientX, clientY }) {
    const box = stage.getBoundingClientRect();
    const shares = [(clientX - box.left) / box.width, (clientY - box.top) / box.height];
    move((drag, axis) => (shares[axis] - drag.origin) / drag.scale);
  }

  stage.addEventListener("pointerdown", (event) => {
    // A finger anywhere but on the handle is scrolling the page.
    const scrolling = event.pointerType === "touch" && event.target !== handle;
    if (event.button !== 0 || scrolling || !view()) return;
    event.preventDefault();
    stage.setPointerCapture(event.pointerId);
    handle.focus({ preventScroll: true });
    if (event.target !== handle) follow(event);
  });

  stage.addEventListener("pointermove", (event) => {
    if (stage.hasPointerCapture(event.pointerId)) follow(event);
  });

  handle.addEventListener("keydown", (event) => {
    if (!(event.key in KEYS) || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [pressed, sign] = KEYS[event.key];
    const notches = sign * (event.shiftKey ? NOTCHES_WITH_SHIFT : 1);
    move((drag, axis) => (axis === pressed ? (valueOf(drag) || 0) + notches * drag.notch : null));
  });

  return showHandle;
}
