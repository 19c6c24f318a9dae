// Shows the frame that an explorer's controls ask for. Python has drawn them all.

const LOAD_FAILED = "The figure could not be loaded. Check your connection, then move a control to try again.";

class Player {
  constructor(root) {
    this.root = root;
    const form = root.querySelector(".explorer-controls");
    const { dials, slices } = JSON.parse(form.dataset.manifest);
    this.frames = new Frames(slices);
    this.dials = dials.map((dial, i) => ({ ...dial, element: form.children[i], position: dial.start }));
    this.pictures = [...root.querySelectorAll(".figure-panel > svg")];
    this.drawn = this.pictures.map(() => []);
    this.shown = this.number;
    this.status = root.querySelector(".explorer-status");

    form.addEventListener("submit", (event) => event.preventDefault());
    for (const dial of this.dials) this.wireDial(dial);
    this.wireDragging();
    this.wireFocus(form);
    if (this.pictures.length === 2) this.addSwap();
    const screen = new FullScreen(root, root.querySelector("[data-tool=screen]"));
    wireTools(root, {
      reset: () => this.move(this.dials.map((dial) => [dial, dial.start])),
      link: () => this.copyLink(),
      screen: () => (screen.toggle(), this.keyTarget?.focus({ preventScroll: true })),
    });

    this.readLink();
    whenNear(root, () => this.preload());
  }

  get number() {
    return this.dials.reduce((number, dial) => number * dial.texts.length + dial.position, 0);
  }

  wireDial(dial) {
    dial.element.addEventListener("input", ({ target }) =>
      this.move([[dial, Number(target.type === "checkbox" ? target.checked : target.value)]]),
    );
    // A slider jumps to a finger as it lands. If that finger then scrolls the page, undo the jump.
    let beforeTouch;
    dial.element.addEventListener("pointerdown", () => (beforeTouch = dial.position));
    dial.element.addEventListener("pointercancel", () => dial.position === beforeTouch || this.move([[dial, beforeTouch]]));
    dial.element
      .querySelector("button")
      ?.addEventListener("click", () => this.move([[dial, (dial.position + 1) % dial.texts.length]]));
  }

  wireDragging() {
    const dials = this.dials.filter((dial) => dial.along);
    if (!dials.length) return;
    const move = (positions) => this.move(dials.map((dial, i) => [dial, positions[i]]));
    this.point = new DraggedPoint(this.pictures[0].parentElement, dials, move);
  }

  /** After a click on the picture, the arrow keys move its point, or else the slider used last. */
  wireFocus(form) {
    this.keyTarget = this.point?.handle ?? form.querySelector("[type=range]") ?? form.querySelector("input");
    form.addEventListener("input", ({ target }) => {
      if (!this.point && target.type === "range") this.keyTarget = target;
    });
    // Safari does not focus a control that is clicked.
    form.addEventListener("click", ({ target }) => target.matches("input") && target.focus({ preventScroll: true }));
    for (const picture of this.pictures) {
      picture.parentElement.addEventListener("click", () => this.keyTarget?.focus({ preventScroll: true }));
    }
  }

  /** A phone has room for one large panel and one small one. The button lies over the small one. */
  addSwap() {
    const button = element("button", { type: "button", className: "panel-swap" }, "Enlarge panel 2");
    button.onclick = () => (button.textContent = `Enlarge panel ${this.root.classList.toggle("swapped") ? 1 : 2}`);
    this.root.querySelector(".figure-picture").after(button);
    this.root.classList.add("two-panels");
  }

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
          input.value = position;
          input.setAttribute("aria-valuetext", text);
        } else {
          input.checked = position === (input.type === "radio" ? Number(input.value) : 1);
        }
      }
      return `${label}: ${text}`;
    });
    this.root.querySelector(".figure-setting").textContent = setting.join("; ");
    this.point?.place();
  }

  show() {
    const number = this.number;
    const frame = this.frames.get(number);
    const waiting = !frame && number !== this.shown;
    this.root.setAttribute("aria-busy", waiting);
    this.status.textContent = waiting ? "Loading…" : "";
    if (waiting) {
      this.frames.load(this.frames.sliceOf(number)).then(
        () => (this.show(), this.preload()),
        () => (this.status.textContent = LOAD_FAILED),
      );
    } else if (number !== this.shown) {
      frame.panels.forEach((fragments, i) => this.paint(i, fragments));
      this.root.querySelector(".figure-readout").textContent = frame.readout;
      this.shown = number;
    }
  }

  paint(index, fragments) {
    const svg = this.pictures[index];
    while (svg.children.length > fragments.length) svg.lastElementChild.remove();
    fragments.forEach((fragment, i) => {
      const group = svg.children[i] ?? svg.appendChild(document.createElementNS(svg.namespaceURI, "g"));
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

  // A link holds values, not positions, so it survives a change of a slider's steps.
  linkText = (text) => text.replace("−", "-");

  link() {
    const url = new URL(location.href);
    for (const { key, position, start, texts } of this.dials) {
      const name = `${this.root.id}.${key}`;
      if (position === start) url.searchParams.delete(name);
      else url.searchParams.set(name, this.linkText(texts[position]));
    }
    url.hash = this.root.id;
    return url.href;
  }

  readLink() {
    const asked = new URLSearchParams(location.search);
    for (const dial of this.dials) {
      const position = dial.texts.map(this.linkText).indexOf(asked.get(`${this.root.id}.${dial.key}`));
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

for (const root of document.querySelectorAll(".explorer")) new Player(root);
