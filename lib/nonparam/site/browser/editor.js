// The exercise editor. esbuild bundles it with CodeMirror while the site is built.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Annotation, countColumn } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const fromOutside = Annotation.define();

// A line that wraps goes on to the right of its own indentation. exercise.css reads --indent.
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc, tabSize }) => {
  const lines = Array.from({ length: doc.lines }, (_, i) => doc.line(i + 1));
  const style = (text) => `--indent: ${countColumn(text.match(/^\s*/)[0], tabSize)}`;
  return Decoration.set(lines.map(({ from, text }) => Decoration.line({ attributes: { style: style(text) } }).range(from)));
});

export function create(parent, { text, label, onEdit, onRun }) {
  const run = () => (onRun(), true);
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
      EditorView.updateListener.of(({ docChanged, transactions }) => {
        if (docChanged && !transactions.some((step) => step.annotation(fromOutside))) onEdit();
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
