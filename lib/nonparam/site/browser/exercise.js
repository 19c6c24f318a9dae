// A coded exercise: editor, Run, Hint, Solution and Reset.
import { SavedAnswer } from "./answer.js";
import { dataOf, element, find, findAll, whenNear, wireTools } from "./dom.js";
import { loadScript } from "./downloads.js";
import { messageOf } from "./errors.js";
import * as python from "./python.js";
/** @import * as EditorModule from "./editor.js" */
/** @import { Version } from "./records.js" */

/** @typedef {"right" | "wrong" | "calm" | "busy" | "outdated"} Kind How a message looks. */

/** @type {Promise<HTMLScriptElement> | undefined} */
let editorScript;

/** editor.js is large, so it is fetched when an exercise comes near. Null if that fails. */
async function loadEditor() {
  try {
    editorScript ??= loadScript("runner/editor.js");
    const script = await editorScript;
    return /** @type {HTMLScriptElement & {exports: typeof EditorModule}} */ (script).exports;
  } catch {
    editorScript = undefined; // so that Run tries again
    return null;
  }
}

/** @param {HTMLElement} root */
export function startExercise(root) {
  // A site that was built without Node.js has only Hint and Solution.
  const exercise = root.querySelector("[data-tool=run]") ? new CodeExercise(root) : null;
  wireTools(root, {
    run: () => exercise?.run(),
    hint: (button) => showHint(root, button),
    solution: (button) => toggleSolution(root, button),
    reset: () => exercise?.reset(),
  });
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} button
 */
function showHint(root, button) {
  const [next, ...later] = findAll(root, ".exercise-hint[hidden]");
  if (next) next.hidden = false;
  button.textContent = later.length ? "Next hint" : "No more hints";
  if (!later.length) button.setAttribute("aria-disabled", "true");
}

/**
 * @param {HTMLElement} root
 * @param {HTMLElement} button
 */
function toggleSolution(root, button) {
  const solution = find(root, ".exercise-solution");
  solution.hidden = !solution.hidden;
  button.setAttribute("aria-expanded", String(!solution.hidden));
}

class CodeExercise {
  /** @type {{text: string} | null} */
  editor = null;
  /** @type {{source: string, message: string, kind: Kind} | null} */
  verdict = null;
  running = false;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.starter = dataOf(root, "starter");
    this.result = find(root, ".exercise-result");
    this.output = find(root, ".exercise-output");
    this.runButton = find(root, "[data-tool=run]");
    this.answer = new SavedAnswer(root, {
      blank: this.starter,
      markHolder: find(root, ".exercise-tools"),
      show: (record) => this.show(record),
      preview: (text) => element("pre", { tabIndex: 0 }, text),
    });
    this.answer.load();
    whenNear(root, () => this.openEditor());
  }

  /** @param {Version} version */
  show({ text }) {
    if (!this.editor || this.editor.text === text) return;
    this.editor.text = text;
    this.clear();
  }

  async openEditor() {
    const editorModule = await loadEditor();
    if (!editorModule) {
      const problem = "The editor could not be loaded. Check your connection, then press Run.";
      this.report(problem, "wrong");
      return;
    }
    if (this.editor) return;
    const holder = find(this.root, ".exercise-editor");
    holder.replaceChildren();
    const keys =
      `Shift+Enter runs, for ${python.SECONDS_ALLOWED} seconds at most. ` +
      "Escape then Tab leaves the editor.";
    this.editor = editorModule.create(holder, {
      text: this.answer.record.text,
      label: `Your code for “${this.root.dataset.title}”. ${keys}`,
      onRun: () => this.run(),
      onEdit: (text) => {
        this.answer.edited(text);
        this.showVerdict();
      },
    });
    holder.append(element("small", {}, keys));
  }

  async run() {
    if (this.running) return;
    this.running = true;
    this.runButton.setAttribute("aria-disabled", "true");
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

  /** @param {string} source */
  async check(source) {
    try {
      const { passed, attempted, message } = await python.check(this.root.id, source, {
        onProgress: (news) => this.report(news, "busy"),
        onPrint: (text) => {
          this.output.hidden = false;
          this.output.append(text);
        },
      });
      this.answer.checked(source, attempted ? passed : null);
      this.verdict = { source, message, kind: passed ? "right" : attempted ? "wrong" : "calm" };
    } catch (error) {
      this.verdict = { source, message: messageOf(error), kind: "wrong" };
    }
    this.showVerdict();
  }

  /** After an edit a complaint is still of use, but praise would mislead. */
  showVerdict() {
    if (!this.verdict) return;
    const { source, message, kind } = this.verdict;
    if (source === this.editor?.text) {
      this.report(message, kind);
    } else if (kind === "wrong") {
      this.report(`Before your last edit:\n${message}`, "outdated");
    } else if (kind === "right") {
      this.report("You have changed the code that passed. Press Run to check it again.", "calm");
    } else {
      this.report("", "calm");
    }
  }

  /**
   * @param {string} message
   * @param {Kind} kind
   */
  report(message, kind) {
    this.result.dataset.kind = kind;
    this.result.hidden = !message;
    if (message === this.result.textContent) return; // or a screen reader would repeat it
    // One element for each line, so that a wrapped line can keep its indentation.
    const lines = message.split(/^/m).map((text) => {
      const indent = text.search(/[^ ]|$/);
      return element("span", { style: `--indent: ${indent}` }, text);
    });
    this.result.replaceChildren(...lines);
  }

  clear() {
    this.verdict = null;
    this.report("", "calm");
    this.output.textContent = "";
    this.output.hidden = true;
  }

  reset() {
    const { text, passed } = this.answer.record;
    // Code that passed is kept among the other versions.
    const wouldBeLost = text !== this.starter && !passed;
    if (wouldBeLost && !confirm("Discard your code for this exercise and start again?")) return;
    this.answer.edited(this.starter);
    this.show(this.answer.record);
  }
}
