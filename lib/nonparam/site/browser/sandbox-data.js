// A sandbox's points as numbers: a table to edit, a box to paste into, and files in and out.
import { element } from "./dom.js";
import { inRange } from "./sandbox-controls.js";
/** @import { Sandbox } from "./sandbox.js" */
/** @import { Answer, Offer } from "./sandbox-types.js" */

const LARGEST = 1e12; // as in sandbox/state.py
const MOST_MEGABYTES = 2;
const ROWS_ON_A_PAGE = 50;

/**
 * @param {string} text
 * @param {() => void} onclick
 */
const button = (text, onclick) => element("button", { type: "button", onclick }, text);

export class DataFold {
  page = 0;
  /** @type {HTMLElement[]} */
  replies = [];
  choices = element("div", { className: "explorer-controls", hidden: true });
  shown = "";

  /**
   * @param {Sandbox} sandbox
   * @param {boolean} opensFiles
   */
  constructor(sandbox, opensFiles) {
    const { pointName, takesData } = sandbox.view;
    this.sandbox = sandbox;
    this.table = element("table", {});
    this.turn = button("", () => {
      this.page += 1;
      this.show();
    });
    const tools = element(
      "p",
      { className: "sandbox-buttons" },
      button(`Add a ${pointName}`, () => this.add()),
      button("Remove all", () =>
        sandbox.change(() => sandbox.replace({ ...sandbox.state, points: [] })),
      ),
      button("Save as CSV", () => sandbox.act({ type: "export" }, (answer) => this.save(answer))),
      this.turn,
    );
    this.list = fold(`Table of the ${pointName}s`, tools, this.table);
    this.list.addEventListener("toggle", () => this.show());
    this.folds = [this.list];
    if (takesData) this.folds.push(this.pasting());
    if (takesData && opensFiles) this.folds.push(this.opening());
  }

  /** Other points have come, so what was said about the last ones no longer holds. */
  forget(keepsFile = false) {
    for (const reply of this.replies) reply.textContent = "";
    if (!keepsFile) this.choices.hidden = true;
  }

  add() {
    const { points } = this.sandbox;
    points.add();
    this.page = Math.floor((points.selected ?? 0) / ROWS_ON_A_PAGE);
    this.show();
    const input = this.table.rows[this.table.rows.length - 1].querySelector("input");
    input?.focus();
    input?.select();
  }

  show() {
    if (!this.list.open) return;
    const { state, view } = this.sandbox;
    const pages = Math.max(1, Math.ceil(state.points.length / ROWS_ON_A_PAGE));
    this.page %= pages;
    this.turn.hidden = pages === 1;
    this.turn.textContent = `Page ${this.page + 1} of ${pages}: next`;
    const first = this.page * ROWS_ON_A_PAGE;
    const points = state.points.slice(first, first + ROWS_ON_A_PAGE);
    // The rows are made again only if their shape has changed, so that the focus stays.
    const shape = JSON.stringify([first, points.length, state.axes, state.classes]);
    if (shape !== this.shown) {
      this.shown = shape;
      const names = [
        ...state.axes.slice(0, view.dimensions),
        ...(state.classes.length > 1 ? ["class"] : []),
      ];
      const heading = element(
        "tr",
        {},
        ...names.map((name) => element("th", {}, name)),
        element("td", {}),
      );
      this.table.replaceChildren(heading, ...points.map((_, i) => this.row(first + i)));
    }
    points.forEach((point, i) => {
      const row = this.table.rows[i + 1];
      row.querySelectorAll("input").forEach((input, j) => {
        if (!input.dataset.typing) input.value = String(point[j]);
      });
      const select = row.querySelector("select");
      if (select) select.selectedIndex = point[2];
    });
  }

  /** @param {number} index */
  row(index) {
    const { sandbox } = this;
    const { axes, classes } = sandbox.state;
    const which = `${sandbox.view.pointName} ${index + 1}`;
    /** @type {HTMLElement[]} */
    const cells = axes.slice(0, sandbox.view.dimensions).map((label, j) => {
      const input = element("input", { type: "text", ariaLabel: `${label} of ${which}` });
      input.oninput = () => (input.dataset.typing = "yes");
      input.onblur = () => delete input.dataset.typing;
      input.onchange = () => {
        const reading = inRange(input.value, {
          label,
          least: -LARGEST,
          most: LARGEST,
          whole: false,
        });
        input.setAttribute("aria-invalid", String("problem" in reading));
        if ("problem" in reading) return sandbox.say(reading.problem, true);
        delete input.dataset.typing;
        sandbox.change(() => (sandbox.state.points[index][j] = reading.value));
      };
      return input;
    });
    if (classes.length > 1) {
      const options = classes.map((name) => element("option", {}, name));
      const select = element("select", { ariaLabel: `class of ${which}` }, ...options);
      select.onchange = () =>
        sandbox.change(() => (sandbox.state.points[index][2] = select.selectedIndex));
      cells.push(select);
    }
    const remove = button("Remove", () => {
      const place = index % ROWS_ON_A_PAGE;
      sandbox.points.remove(index);
      const buttons = this.table.querySelectorAll("button");
      (buttons[Math.min(place, buttons.length - 1)] ?? this.list.querySelector("button")).focus();
    });
    remove.ariaLabel = `Remove ${which}`;
    return element("tr", {}, ...[...cells, remove].map((cell) => element("td", {}, cell)));
  }

  pasting() {
    const { sandbox } = this;
    const onALine = sandbox.view.dimensions === 1;
    const advice = onALine
      ? "Numbers, with spaces, commas, semicolons or new lines between them. 2,5 is read as 2.5."
      : "One point on each line: x, y and its class.";
    const placeholder = onALine ? "2  3,5  4  7" : "1 2 A\n3 0,5 B";
    const box = element("textarea", { rows: 3, placeholder, spellcheck: false });
    const [reply, tell] = this.reply();
    const use = button("Use these points", () =>
      sandbox.act({ type: "paste", text: box.value }, tell),
    );
    return fold("Paste your numbers", element("label", {}, advice, box), use, reply);
  }

  opening() {
    const { sandbox } = this;
    const input = element("input", { type: "file", accept: ".csv,.tsv,.txt,.data,.dat" });
    const { choices } = this;
    const [reply, tell] = this.reply();
    /**
     * @param {{name: string, content: string}} file
     * @param {string[] | null} columns
     */
    const open = (file, columns) =>
      sandbox.act({ type: "file", ...file, columns }, (answer) => {
        tell(answer);
        if (columns || !answer.columns) return;
        const selects = answer.columns.map(menu);
        for (const select of selects)
          select.onchange = () =>
            open(
              file,
              selects.map(({ value }) => value),
            );
        choices.replaceChildren(
          ...answer.columns.map(({ label }, i) =>
            element("label", { className: "dial dial-menu" }, label, selects[i]),
          ),
        );
        choices.hidden = false;
      });
    input.onchange = () => {
      const [file] = input.files ?? [];
      if (!file) return;
      choices.hidden = true;
      if (file.size > MOST_MEGABYTES * 1e6) {
        const size = (file.size / 1e6).toFixed(1);
        return tell({
          problem: `That file has ${size} MB, and the limit is ${MOST_MEGABYTES}. Use a part.`,
        });
      }
      const reader = new FileReader();
      reader.onload = () =>
        open({ name: file.name, content: String(reader.result).replace(/^[^,]*,?/, "") }, null);
      reader.onerror = () => tell({ problem: "The browser could not read that file." });
      reader.readAsDataURL(file);
    };
    input.onclick = () => (input.value = ""); // so that a corrected file can be chosen again
    const promise = "The file is not uploaded: it never leaves this browser. ";
    return fold("Open your CSV file", element("label", {}, promise, input), choices, reply);
  }

  /**
   * A place for an answer beside its question, since the sandbox's own status may be out of sight.
   * @returns {[HTMLElement, (answer: Answer) => void]}
   */
  reply() {
    const reply = element("p", { className: "sandbox-status", role: "status" });
    this.replies.push(reply);
    return [
      reply,
      ({ problem, message }) => {
        this.sandbox.say("");
        reply.textContent = problem ?? message ?? "";
        reply.classList.toggle("problem", Boolean(problem));
      },
    ];
  }

  /** @param {Answer} answer */
  save({ csv = "" }) {
    // The first character tells Excel that the file is UTF-8.
    const href = URL.createObjectURL(new Blob(["\ufeff", csv], { type: "text/csv" }));
    element("a", { href, download: `${this.sandbox.root.id}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

/**
 * @param {string} title
 * @param {HTMLElement[]} children
 */
function fold(title, ...children) {
  return element(
    "details",
    { className: "sandbox-fold" },
    element("summary", {}, title),
    ...children,
  );
}

/** @param {Offer} offer */
function menu({ options, value }) {
  const select = element(
    "select",
    {},
    ...options.map((text) => element("option", { value: text }, text)),
  );
  select.value = value;
  return select;
}
