// The view of live.DraggablePicture. Python puts dragging.js in front of it.

const CHANGING_PARTS = ".figure-key, .figure-panel > svg";

function render({ model, el }) {
  el.innerHTML = model.get("value");
  const dials = model.get("dials").map((dial, i) => ({ ...dial, position: model.get("positions")[i] }));
  const point = new DraggedPoint(el.querySelector(".figure-panel"), dials, (positions) => {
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
