// A coded exercise: editor, Run, Hint, Solution and Reset.

let editorScript;

class CodeExercise {
  constructor(root) {
    this.root = root;
    this.starter = root.dataset.starter;
    this.result = root.querySelector(".exercise-result");
    this.output = root.querySelector(".exercise-output");
    wireTools(root, {
      run: () => this.run(),
      hint: (button) => this.showHint(button),
      solution: (button) => this.toggleSolution(button),
      reset: () => this.reset(),
    });
    this.runButton = root.querySelector("[data-tool=run]");
    if (!this.runButton) return;
    this.answer = new SavedAnswer(root, {
      blank: this.starter,
      markHolder: this.runButton.parentElement,
      show: (record) => this.show(record),
      preview: (text) => element("pre", { tabIndex: 0 }, text),
    });
    this.answer.load();
    whenNear(root, () => this.openEditor());
  }

  show({ text }) {
    if (!this.editor || this.editor.text === text) return;
    this.editor.text = text;
    this.clear();
  }

  async openEditor() {
    try {
      await (editorScript ??= loadScript("runner/editor.js"));
    } catch {
      editorScript = undefined;
      this.report("The editor could not be loaded. Check your connection, then press Run.", "wrong");
      return;
    }
    if (this.editor) return;
    const holder = this.root.querySelector(".exercise-editor");
    holder.replaceChildren();
    const keys = `Shift+Enter runs, for ${SECONDS_ALLOWED} seconds at most. Escape then Tab leaves the editor.`;
    this.editor = nonparamEditor.create(holder, {
      text: this.answer.record.text,
      label: `Your code for “${this.root.dataset.title}”. ${keys}`,
      onRun: () => this.run(),
      onEdit: () => {
        this.answer.edited(this.editor.text);
        this.showVerdict();
      },
    });
    holder.append(element("small", {}, keys));
  }

  async run() {
    if (this.running) return;
    this.running = true;
    this.runButton.setAttribute("aria-disabled", true);
    try {
      this.clear();
      this.report("Waiting for Python…", "busy");
      await this.openEditor();
      if (this.editor) await this.check(this.editor.text);
    } finally {
      this.running = false;
      this.runButton.removeAttribute("aria-disabled");
    }
  }

  async check(source) {
    try {
      const { passed, attempted, message } = await python.check(this.root.id, source, {
        onProgress: (news) => this.report(news, "busy"),
        onPrint: (text) => ((this.output.hidden = false), this.output.append(text)),
      });
      this.answer.checked(source, attempted ? passed : null);
      this.verdict = { source, message, kind: passed ? "right" : attempted ? "wrong" : "calm" };
    } catch ({ message }) {
      this.verdict = { source, message, kind: "wrong" };
    }
    this.showVerdict();
  }

  /** After an edit a complaint is still of use, but praise would mislead. */
  showVerdict() {
    if (!this.verdict) return;
    const { source, message, kind } = this.verdict;
    if (source === this.editor.text) this.report(message, kind);
    else if (kind === "wrong") this.report(`Before your last edit:\n${message}`, "outdated");
    else if (kind === "right") this.report("You have changed the code that passed. Press Run to check it again.", "calm");
    else this.report("", "calm");
  }

  report(message, kind) {
    this.result.dataset.kind = kind;
    this.result.hidden = !message;
    if (message === this.result.textContent) return; // or a screen reader would repeat it
    // One element for each line, so that a wrapped line can keep its indentation.
    const line = (text) => element("span", { style: `--indent: ${text.match(/^ */)[0].length}` }, text);
    this.result.replaceChildren(...message.split(/^/m).map(line));
  }

  clear() {
    this.verdict = null;
    this.report("", "calm");
    Object.assign(this.output, { textContent: "", hidden: true });
  }

  showHint(button) {
    const [next, ...later] = this.root.querySelectorAll(".exercise-hint[hidden]");
    if (next) next.hidden = false;
    button.textContent = later.length ? "Next hint" : "No more hints";
    if (!later.length) button.setAttribute("aria-disabled", true);
  }

  toggleSolution(button) {
    const solution = this.root.querySelector(".exercise-solution");
    solution.hidden = !solution.hidden;
    button.setAttribute("aria-expanded", !solution.hidden);
  }

  reset() {
    const { text, passed } = this.answer.record;
    // Code that passed is kept among the other versions.
    if (text !== this.starter && !passed && !confirm("Discard your code for this exercise and start again?")) return;
    this.answer.edited(this.starter);
    this.show(this.answer.record);
  }
}

for (const root of document.querySelectorAll(".code-exercise")) new CodeExercise(root);
