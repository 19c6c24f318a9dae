// The view, in Jupyter, of DraggablePicture in explore/live.py.
import { find } from "./dom.js";
import { DraggedPoint } from "./dragging.js";
/** @import { Track } from "./dragging.js" */

const CHANGING_PARTS = ".figure-key, .figure-panel > svg";

/** @typedef {{value: string, dials: Omit<Track, "position">[], positions: number[]}} State */
/**
 * anywidget's link to the Python object.
 * @typedef {object} Model
 * @property {<Key extends keyof State>(key: Key) => State[Key]} get
 * @property {<Key extends keyof State>(key: Key, value: State[Key]) => void} set
 * @property {(event: `change:${keyof State}`, act: () => void) => void} on
 * @property {() => void} save_changes
 */

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  el.innerHTML = model.get("value");
  const start = model.get("positions");
  const dials = model.get("dials").map((dial, i) => ({ ...dial, position: start[i] }));
  const point = new DraggedPoint(find(el, ".figure-panel"), dials, (positions) => {
    model.set("positions", positions);
    model.save_changes();
  });
  model.on("change:positions", () => {
    model.get("positions").forEach((position, i) => (dials[i].position = position));
    point.place();
  });
  // The panel itself stays, since it holds the pointer and the focus.
  model.on("change:value", () => {
    const fresh = document.createRange().createContextualFragment(model.get("value"));
    const parts = fresh.querySelectorAll(CHANGING_PARTS);
    el.querySelectorAll(CHANGING_PARTS).forEach((part, i) => part.replaceWith(parts[i]));
  });
}

export default { render };
