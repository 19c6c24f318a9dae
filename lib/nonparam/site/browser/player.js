// Shows the frame that an explorer's controls ask for. Python has drawn them all.
import { dataOf, element, expect, find, findAll, whenNear, wireTools } from "./dom.js";
import { DraggedPoint } from "./dragging.js";
import { Frames } from "./frames.js";
import { FullScreen } from "./full-screen.js";
/** @import { Track } from "./dragging.js" */
/** @import { Slice } from "./frames.js" */

const LOAD_FAILED =
  "The figure could not be loaded. Check your connection, then move a control to try again.";
const SVG = "http://www.w3.org/2000/svg";

/**
 * A control, as explore/markup.py describes it. `texts` has one entry for each position.
 * @typedef {{key: string, label: string, texts: string[], unit: string, start: number}} Control
 */
/** @typedef {Control & {element: HTMLElement, position: number}} Dial */

/**
 * @param {Dial} dial
 * @returns {dial is Dial & Track}
 */
const canBeDragged = (dial) => "along" in dial;

/**
 * A link holds values, not positions, so it survives a change of a slider's steps.
 * @param {string} text
 */
const linkText = (text) => text.replace("−", "-");

export class Player {
  /** @type {DraggedPoint | undefined} */
  point;
  /** @type {HTMLElement | undefined} */
  keyTarget;
  /** @type {Promise<void> | undefined} */
  preloading;
  /** @type {number | undefined} */
  linkTimer;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    const form = find(root, ".explorer-controls");
    /** @type {{dials: Control[], slices: Slice[]}} */
    const { dials, slices } = JSON.parse(dataOf(form, "manifest"));
    this.frames = new Frames(slices);
    /** @type {Dial[]} */
    this.dials = dials.map((dial, i) => {
      return { ...dial, element: expect(form.children[i], HTMLElement), position: dial.start };
    });
    this.panels = findAll(root, ".figure-panel");
    this.pictures = [...root.querySelectorAll(".figure-panel > svg")];
    /** @type {string[][]} The fragments on show in each picture. */
    this.drawn = this.pictures.map(() => []);
    this.shown = this.number;
    this.status = find(root, ".explorer-status");

    form.addEventListener("submit", (event) => event.preventDefault());
    for (const dial of this.dials) this.wireDial(dial);
    this.wireDragging();
    this.wireFocus(form);
    if (this.pictures.length === 2) this.addSwap();
    const screen = new FullScreen(root, find(root, "[data-tool=screen]"));
    wireTools(root, {
      reset: () => this.move(this.dials.map((dial) => [dial, dial.start])),
      link: () => this.copyLink(),
      screen: () => {
        screen.toggle();
        this.takeKeys();
      },
    });

    this.readLink();
    whenNear(root, () => this.preload());
  }

  get number() {
    return this.dials.reduce((number, dial) => number * dial.texts.length + dial.position, 0);
  }

  /** @param {Dial} dial */
  wireDial(dial) {
    dial.element.addEventListener("input", ({ target }) => {
      const { type, checked, value } = expect(target, HTMLInputElement);
      this.move([[dial, Number(type === "checkbox" ? checked : value)]]);
    });
    // A slider jumps to a finger as it lands. If that finger then scrolls the page, undo the jump.
    let beforeTouch = dial.position;
    dial.element.addEventListener("pointerdown", () => (beforeTouch = dial.position));
    dial.element.addEventListener("pointercancel", () => {
      if (dial.position !== beforeTouch) this.move([[dial, beforeTouch]]);
    });
    dial.element.querySelector("button")?.addEventListener("click", () => {
      this.move([[dial, (dial.position + 1) % dial.texts.length]]);
    });
  }

  wireDragging() {
    const dials = this.dials.filter(canBeDragged);
    if (!dials.length) return;
    this.point = new DraggedPoint(this.panels[0], dials, (positions) => {
      this.move(dials.map((dial, i) => [dial, positions[i]]));
    });
  }

  /**
   * After a click on the picture, the arrow keys move its point, or else the slider used last.
   * @param {HTMLElement} form
   */
  wireFocus(form) {
    const inputs = [...form.querySelectorAll("input")];
    this.keyTarget = this.point?.handle ?? inputs.find(({ type }) => type === "range") ?? inputs[0];
    form.addEventListener("input", ({ target }) => {
      const input = expect(target, HTMLInputElement);
      if (!this.point && input.type === "range") this.keyTarget = input;
    });
    // Safari does not focus a control that is clicked.
    form.addEventListener("click", ({ target }) => {
      if (target instanceof HTMLInputElement) target.focus({ preventScroll: true });
    });
    for (const panel of this.panels) panel.addEventListener("click", () => this.takeKeys());
  }

  takeKeys() {
    this.keyTarget?.focus({ preventScroll: true });
  }

  /** A phone has room for one large panel and one small one. The button lies over the small one. */
  addSwap() {
    const button = element("button", { type: "button", className: "panel-swap" });
    button.textContent = "Enlarge panel 2";
    button.onclick = () => {
      const swapped = this.root.classList.toggle("swapped");
      button.textContent = `Enlarge panel ${swapped ? 1 : 2}`;
    };
    find(this.root, ".figure-picture").after(button);
    this.root.classList.add("two-panels");
  }

  /** @param {[Dial, number][]} changes Dials, and their new positions. */
  move(changes) {
    for (const [dial, position] of changes) dial.position = position;
    this.updateControls();
    this.show();
    // Browsers limit how often the address may change.
    clearTimeout(this.linkTimer);
    this.linkTimer = setTimeout(() => history.replaceState(history.state, "", this.link()), 250);
  }

  updateControls() {
    const setting = this.dials.map(({ element, position, texts, unit, label }) => {
      const text = `${texts[position]} ${unit}`.trim();
      element.querySelector("b")?.replaceChildren(text);
      for (const input of element.querySelectorAll("input")) {
        if (input.type === "range") {
          input.value = String(position);
          input.setAttribute("aria-valuetext", text);
        } else {
          input.checked = position === (input.type === "radio" ? Number(input.value) : 1);
        }
      }
      return `${label}: ${text}`;
    });
    find(this.root, ".figure-setting").textContent = setting.join("; ");
    this.point?.place();
  }

  show() {
    const number = this.number;
    const frame = this.frames.get(number);
    const waiting = !frame && number !== this.shown;
    this.root.setAttribute("aria-busy", String(waiting));
    this.status.textContent = waiting ? "Loading…" : "";
    if (waiting) {
      this.frames.load(this.frames.sliceOf(number)).then(
        () => {
          this.show();
          this.preload();
        },
        () => (this.status.textContent = LOAD_FAILED),
      );
    } else if (frame && number !== this.shown) {
      frame.panels.forEach((fragments, i) => this.paint(i, fragments));
      find(this.root, ".figure-readout").textContent = frame.readout;
      this.shown = number;
    }
  }

  /**
   * @param {number} index
   * @param {string[]} fragments
   */
  paint(index, fragments) {
    const svg = this.pictures[index];
    while (svg.children.length > fragments.length) svg.lastElementChild?.remove();
    fragments.forEach((fragment, i) => {
      const group = svg.children[i] ?? svg.appendChild(document.createElementNS(SVG, "g"));
      if (this.drawn[index][i] !== fragment) group.innerHTML = fragment;
    });
    this.drawn[index] = fragments;
  }

  preload() {
    this.preloading ??= this.frames.loadAround(this.number).then(
      () => this.root.classList.add("loaded"),
      () => {
        this.preloading = undefined;
        this.status.textContent = LOAD_FAILED;
      },
    );
  }

  link() {
    const url = new URL(location.href);
    for (const { key, position, start, texts } of this.dials) {
      const name = `${this.root.id}.${key}`;
      if (position === start) url.searchParams.delete(name);
      else url.searchParams.set(name, linkText(texts[position]));
    }
    url.hash = this.root.id;
    return url.href;
  }

  readLink() {
    const asked = new URLSearchParams(location.search);
    for (const dial of this.dials) {
      const wanted = asked.get(`${this.root.id}.${dial.key}`);
      const position = dial.texts.findIndex((text) => linkText(text) === wanted);
      if (position >= 0) dial.position = position;
    }
    this.updateControls();
    this.show();
  }

  async copyLink() {
    history.replaceState(history.state, "", this.link());
    try {
      await navigator.clipboard.writeText(this.link());
      this.status.textContent = "Copied a link to these settings.";
    } catch {
      this.status.textContent = "Copy the address of this page: it holds these settings.";
    }
  }
}
