// Moves a point over a panel by mouse, finger or arrow keys: on the site and in Jupyter alike.
import { element } from "./dom.js";

const TAP_PIXELS = 10;
/** @type {Record<string, ["x" | "y", number] | undefined>} */
const ARROWS = {
  ArrowLeft: ["x", -1],
  ArrowRight: ["x", 1],
  ArrowDown: ["y", -1],
  ArrowUp: ["y", 1],
};

/**
 * A dial that can be dragged.
 * @typedef {object} Track
 * @property {"x" | "y"} along
 * @property {number[]} shares Where its positions lie on the panel, from 0 to 1.
 * @property {number} position
 */

export class DraggedPoint {
  /** @type {{kind: "tap" | "drag" | "scroll", x: number, y: number} | null} */
  gesture = null;

  /**
   * @param {HTMLElement} panel
   * @param {Track[]} dials
   * @param {(positions: number[]) => void} move Is given a new position for each dial, and should
   *   then call `place`.
   */
  constructor(panel, dials, move) {
    this.panel = panel;
    this.dials = dials;
    this.move = move;
    this.handle = element("div", { className: "explorer-handle", tabIndex: 0 });
    this.handle.setAttribute("role", "application");
    this.handle.setAttribute("aria-label", "Movable point. Use the arrow keys.");
    this.handle.classList.toggle("sideways", dials.length === 1);
    panel.classList.add("draggable");
    panel.append(this.handle);

    panel.addEventListener("pointerdown", (event) => this.press(event));
    panel.addEventListener("pointermove", (event) => this.drag(event));
    panel.addEventListener("pointerup", (event) => this.lift(event));
    panel.addEventListener("pointercancel", () => (this.gesture = null));
    panel.addEventListener("click", () => this.focus());
    this.handle.addEventListener("keydown", (event) => this.step(event));
    this.place();
  }

  place() {
    for (const { along, shares, position } of this.dials) {
      this.handle.style[along === "x" ? "left" : "top"] = `${100 * shares[position]}%`;
    }
  }

  focus() {
    this.handle.focus({ preventScroll: true });
  }

  /** @param {PointerEvent} event */
  press(event) {
    this.gesture = null; // a second finger means zooming
    if (event.button || !event.isPrimary) return;
    this.panel.setPointerCapture(event.pointerId);
    // A finger may be starting to scroll, unless it lands on a point that can move up and down.
    const onFreePoint = event.target === this.handle && this.dials.length > 1;
    const kind = event.pointerType === "mouse" || onFreePoint ? "drag" : "tap";
    this.gesture = { kind, x: event.clientX, y: event.clientY };
    this.drag(event);
  }

  /** @param {PointerEvent} event */
  drag(event) {
    if (this.gesture?.kind === "tap") {
      const across = Math.abs(event.clientX - this.gesture.x);
      const down = Math.abs(event.clientY - this.gesture.y);
      if (Math.max(across, down) > TAP_PIXELS) {
        this.gesture.kind = across > down ? "drag" : "scroll";
      }
    }
    if (this.gesture?.kind === "drag") this.follow(event);
  }

  /** @param {PointerEvent} event */
  lift(event) {
    if (this.gesture && this.gesture.kind !== "scroll") this.follow(event);
    this.gesture = null;
  }

  /** @param {PointerEvent} event */
  follow({ clientX, clientY }) {
    const box = this.panel.getBoundingClientRect();
    const at = { x: (clientX - box.left) / box.width, y: (clientY - box.top) / box.height };
    /** @param {Track} dial */
    const nearest = ({ shares, along }) => {
      const gaps = shares.map((share) => Math.abs(share - at[along]));
      return gaps.indexOf(Math.min(...gaps));
    };
    this.move(this.dials.map(nearest));
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    const [along, step] = arrow;
    const dial = this.dials.find((candidate) => candidate.along === along);
    if (!dial || event.altKey || event.metaKey) return; // those go back a page
    event.preventDefault();
    event.stopPropagation(); // or JupyterLab would move to another cell
    if (dial.position + step in dial.shares) {
      this.move(this.dials.map((each) => each.position + (each === dial ? step : 0)));
    }
  }
}
