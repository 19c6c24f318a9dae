// A sandbox's sliders, boxes and menus, made from Python's description of them.
import { element } from "./dom.js";
import { readNumber } from "./typed-number.js";
/** @import { Sandbox } from "./sandbox.js" */
/** @import { Control, NumberControl, Setting } from "./sandbox-types.js" */

/** @typedef {{holder: HTMLElement, show: (value: Setting) => void}} Dial */

/** @param {number} value Short enough for its box. A rule's choice has many more digits. */
export const asText = (value) => {
  const exact = String(value);
  return exact.length > 12 ? String(Number(value.toPrecision(5))) : exact;
};

export class Controls {
  /** @param {Sandbox} sandbox */
  constructor(sandbox) {
    this.sandbox = sandbox;
    this.form = element("div", { className: "sandbox-controls" });
    /** @type {Map<string, HTMLElement>} */
    this.groups = new Map();
    this.dials = sandbox.view.controls.map((control, index) => {
      const group =
        this.groups.get(control.group) ?? element("div", { className: "explorer-controls" });
      this.groups.set(control.group, group);
      const dial = this.make(control, index);
      dial.holder.dataset.key = control.key;
      group.append(dial.holder);
      return dial;
    });
    this.form.append(...this.groups.values());
  }

  show() {
    const { view, state } = this.sandbox;
    view.controls.forEach(({ key, shown }, index) => {
      this.dials[index].holder.hidden = !shown;
      if (shown) this.dials[index].show(state.settings[key]);
    });
    for (const [name, group] of this.groups) {
      group.hidden = !view.controls.some((control) => control.group === name && control.shown);
    }
    this.sandbox.points.showHandles();
  }

  /**
   * @param {Control} control
   * @param {Setting} value
   */
  set({ key, also }, value) {
    Object.assign(this.sandbox.state.settings, also, { [key]: value });
  }

  /**
   * @param {Control} control
   * @param {number} index
   * @returns {Dial}
   */
  make(control, index) {
    const { sandbox } = this;
    const { key, label } = control;
    if (control.kind === "number") return this.number(index);
    if (control.kind === "button") {
      const onclick = () => sandbox.act({ type: "control", key });
      const holder = element("button", { type: "button", onclick });
      return { holder, show: () => (holder.textContent = sandbox.view.controls[index].label) };
    }
    if ("options" in control) {
      const isMenu = control.kind === "menu";
      const options = [...(isMenu ? ["choose…"] : []), ...control.options];
      const select = element("select", {}, ...options.map((text) => element("option", {}, text)));
      select.onchange = () => {
        if (!isMenu) sandbox.change(() => this.set(control, select.value));
        else if (select.selectedIndex) sandbox.act({ type: "control", key, option: select.value });
      };
      if (isMenu) select.onblur = () => (select.selectedIndex = 0);
      const holder = element(
        "label",
        { className: "dial dial-menu" },
        element("span", {}, label),
        select,
      );
      return { holder, show: (value) => isMenu || (select.value = String(value)) };
    }
    const box = element("input", { type: "checkbox" });
    box.onchange = () => sandbox.change(() => this.set(control, box.checked));
    const holder = element(
      "label",
      { className: "dial dial-checkbox" },
      box,
      element("span", {}, label),
    );
    return { holder, show: (value) => (box.checked = Boolean(value)) };
  }

  /**
   * @param {number} index
   * @returns {Dial}
   */
  number(index) {
    const { sandbox } = this;
    // Its stops change with the points, so it is looked up each time.
    const control = () => /** @type {NumberControl} */ (sandbox.view.controls[index]);
    const { label } = control();
    const slider = element("input", { type: "range", min: "0", ariaLabel: `${label}, slider` });
    const box = element("input", { type: "text", autocomplete: "off", spellcheck: false });
    let [isSliding, isTyping, isTouched, isDrawn] = [false, false, false, false];
    slider.onpointerdown = ({ pointerType }) => (isTouched = pointerType === "touch");
    slider.oninput = () => {
      if (!isSliding) sandbox.remember();
      isDrawn = isSliding || !isTouched; // a finger that has only landed may be about to scroll
      isSliding = true;
      this.set(control(), control().stops[slider.valueAsNumber]);
      this.show();
      if (isDrawn) sandbox.redraw("draft");
    };
    const finish = (/** @type {boolean} */ isKept) => {
      if (!isSliding) return;
      isSliding = false;
      if (isKept) sandbox.changed();
      else if (isDrawn) sandbox.undo();
      else sandbox.cancel();
    };
    slider.onchange = slider.onpointerup = slider.onblur = () => finish(true);
    // A slider jumps to a finger as it lands. If that finger then scrolls the page, undo the jump.
    slider.onpointercancel = () => finish(false);
    box.oninput = () => (isTyping = true);
    box.onblur = () => (isTyping = false);
    box.onchange = () => {
      const reading = inRange(box.value, control());
      box.setAttribute("aria-invalid", String("problem" in reading));
      if ("problem" in reading) return sandbox.say(reading.problem, true);
      isTyping = false;
      sandbox.change(() => this.set(control(), reading.value));
    };
    const typed = element("label", {}, element("span", {}, label), box);
    return {
      holder: element("div", { className: "dial dial-number" }, typed, slider),
      show(value) {
        const gaps = control().stops.map((stop) => Math.abs(stop - Number(value)));
        slider.max = String(gaps.length - 1);
        if (!isSliding) slider.value = String(gaps.indexOf(Math.min(...gaps)));
        slider.setAttribute("aria-valuetext", asText(Number(value)));
        if (isTyping) return;
        // Writing the same text again would undo the reader's selection of it.
        if (box.value !== asText(Number(value))) box.value = asText(Number(value));
        box.removeAttribute("aria-invalid");
      },
    };
  }
}

/**
 * @param {string} typed
 * @param {Pick<NumberControl, "label" | "least" | "most" | "whole">} limits
 */
export function inRange(typed, { label, least, most, whole }) {
  const reading = readNumber(typed);
  if ("problem" in reading) return reading;
  const { value } = reading;
  if (whole && !Number.isInteger(value)) return { problem: `${label} must be a whole number.` };
  if (value < least) {
    const isTiny = least > 0 && least < 1e-9;
    return { problem: `${label} must be ${isTiny ? "greater than 0" : `${least} or more`}.` };
  }
  return value > most ? { problem: `${label} must be ${most} or less.` } : reading;
}
