// The exercise editor. esbuild bundles it with CodeMirror while the site is built, into a
// script that leaves these exports on its own element.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { Annotation, countColumn } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
/** @import { AnnotationType } from "@codemirror/state" */

/** @type {AnnotationType<boolean>} */
const fromOutside = Annotation.define();

// A line that wraps goes on to the right of its own indentation. exercise.css reads --indent.
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc, tabSize }) => {
  const lines = Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1));
  const marks = lines.map(({ from, text }) => {
    const indent = countColumn(text, tabSize, text.search(/\S|$/));
    return Decoration.line({ attributes: { style: `--indent: ${indent}` } }).range(from);
  });
  return Decoration.set(marks);
});

/**
 * @param {HTMLElement} parent
 * @param {{text: string, label: string, onEdit: (text: string) => void, onRun: () => void}} options
 */
export function create(parent, { text, label, onEdit, onRun }) {
  const run = () => {
    onRun();
    return true; // the key has been dealt with
  };
  const view = new EditorView({
    parent,
    doc: text,
    extensions: [
      keymap.of([
        { key: "Mod-Enter", run },
        { key: "Shift-Enter", run },
        indentWithTab, // after Escape, Tab leaves the editor instead
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      history(),
      lineNumbers(),
      EditorView.lineWrapping,
      hangingIndent,
      EditorView.contentAttributes.of({ "aria-label": label }),
      EditorView.updateListener.of(({ docChanged, transactions, state }) => {
        const typed = !transactions.some((step) => step.annotation(fromOutside));
        if (docChanged && typed) onEdit(state.doc.toString());
      }),
    ],
  });
  return {
    get text() {
      return view.state.doc.toString();
    },
    set text(insert) {
      if (insert === this.text) return;
      const changes = { from: 0, to: view.state.doc.length, insert };
      view.dispatch({ changes, annotations: fromOutside.of(true) });
    },
  };
}
