// The view, in Jupyter, of SandboxWidget in sandbox/widget.py.
import { find } from "./dom.js";
import { Sandbox } from "./sandbox.js";
/** @import { Answer, State } from "./sandbox-types.js" */

const SECONDS_BEFORE_A_WORD = 2;

/** @typedef {{id: number, answer?: Answer, failure?: string}} Reply */
/**
 * anywidget's link to the Python object.
 * @typedef {object} Model
 * @property {((key: "markup") => string) & ((key: "state") => State)} get
 * @property {(key: "state", value: State) => void} set
 * @property {(event: "msg:custom", act: (reply: Reply) => void) => void} on
 * @property {(event: "msg:custom", act: (reply: Reply) => void) => void} off
 * @property {(message: object) => void} send
 * @property {() => void} save_changes
 */

/** @param {{model: Model, el: HTMLElement}} view */
function render({ model, el }) {
  el.innerHTML = model.get("markup");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab would take the keys for itself
  el.addEventListener("keydown", pressEnter);
  const sandbox = new Sandbox(find(el, ".sandbox"), {
    ask: (request, onProgress) =>
      new Promise((resolve, reject) => {
        const id = Math.random();
        const waiting = "Waiting for the kernel. If it has restarted, run this cell again.";
        const timer = setTimeout(() => onProgress(waiting), 1000 * SECONDS_BEFORE_A_WORD);
        const listen = (/** @type {Reply} */ reply) => {
          if (reply.id !== id) return;
          clearTimeout(timer);
          model.off("msg:custom", listen);
          if (reply.answer) resolve(reply.answer);
          else reject(new Error(reply.failure));
        };
        model.on("msg:custom", listen);
        model.send({ id, request: request() });
      }),
    keep: (state) => {
      model.set("state", structuredClone(state));
      model.save_changes();
    },
  });
  // After a reload of the page, the kernel still has the reader's changes.
  if (JSON.stringify(model.get("state")) !== sandbox.first) {
    sandbox.replace(structuredClone(model.get("state")));
    sandbox.changed();
  }
}

/**
 * JupyterLab cancels what a browser would do for this key.
 * @param {KeyboardEvent} event
 */
function pressEnter(event) {
  const { target } = event;
  if (event.key !== "Enter" || !(target instanceof HTMLElement)) return;
  if (target instanceof HTMLTextAreaElement) {
    target.setRangeText("\n", target.selectionStart, target.selectionEnd, "end");
  } else if (target.matches("[type=text]")) target.dispatchEvent(new Event("change"));
  else if (target.matches("button, summary")) target.click();
  else return;
  event.preventDefault();
}

export default { render };
