// The progress page: what is done, and loading the student's work from a file.
import { FILE_FORMAT, MAY_BE_DELETED } from "./backup.js";
import { askToKeep, saveProgressFile, storageIsKept } from "./backup.js";
import { dataOf, expect, find, findAll, wireTools } from "./dom.js";
import { messageOf } from "./errors.js";
import { isObject, isRecord, isSolved, merged, versionsOf } from "./records.js";
import * as storage from "./storage.js";

const LARGEST_FILE = 10e6;

/**
 * The file's items by name. Throws an error for the student if it is not a progress file.
 * @param {File} file
 */
async function readProgressFile(file) {
  /** @param {string} why */
  const refuse = (why) => new Error(`“${file.name}” ${why}. Nothing was changed.`);
  if (file.size > LARGEST_FILE) throw refuse(`is past the limit of ${LARGEST_FILE / 1e6} MB`);
  /** @type {unknown} */
  const content = await new Response(file).json().catch(() => null);
  if (!isObject(content) || content.format !== FILE_FORMAT) {
    throw refuse("was not saved by this page, or is cut short");
  }
  if (content.version !== storage.FORMAT_VERSION) {
    throw refuse("comes from another version of the book");
  }
  if (!isObject(content.items)) throw refuse("is damaged");
  return content.items;
}

/**
 * Merges answer by answer, and returns a report. `titleOf` turns a name into words.
 * @param {Record<string, unknown>} items
 * @param {(name: string) => string} titleOf
 */
function mergeProgress(items, titleOf) {
  /** @type {string[][]} */
  const [differed, damaged, unsaved] = [[], [], []];
  for (const [name, item] of Object.entries(items)) {
    const here = storage.read(name);
    if (!isRecord(item)) damaged.push(name);
    else if (!storage.write(name, merged(here, item))) unsaved.push(name);
    else if (here && here.text !== item.text) differed.push(name);
  }
  const total = Object.keys(items).length;
  /** @type {(names: string[], heading: string) => string} */
  const list = (names, heading) =>
    names.length ? `\n${heading}: ${names.map(titleOf).join("; ")}.` : "";
  const bothKept =
    "This browser had another answer, so both are kept (look under “Your other versions”)";
  return (
    `Loaded ${total - damaged.length - unsaved.length} of the file's ${total} answers.` +
    list(differed, bothKept) +
    list(damaged, "Not loaded, because the file is damaged there") +
    list(unsaved, "Not loaded, because this browser's storage is blocked or full")
  );
}

/** @param {HTMLElement} root */
export function showProgress(root) {
  const message = find(root, ".progress-message");
  const picker = expect(find(root, "input[type=file]"), HTMLInputElement);
  const rows = findAll(root, "li");
  /** @param {string} name */
  const titleOf = (name) =>
    rows.find((row) => row.dataset.name === name)?.firstChild?.textContent ?? name;

  async function refresh() {
    for (const row of rows) {
      const saved = storage.read(dataOf(row, "name"));
      row.className = isSolved(saved) ? "done" : saved ? "started" : "";
      const versions = saved ? versionsOf(saved).length : 0;
      const count = versions > 1 ? `, ${versions} versions` : "";
      find(row, "span").textContent = row.className + count;
    }
    const done = root.querySelectorAll("li.done").length;
    find(root, ".progress-total").textContent = `${done} of ${rows.length} done`;
    if (!storage.all()) message.textContent = storage.NOT_SAVED;
    const atRisk = root.querySelector("li.done, li.started") && !(await storageIsKept());
    find(root, ".progress-risk").textContent = atRisk ? MAY_BE_DELETED : "";
  }

  wireTools(root, { save: saveProgressFile, load: () => picker.click() });
  picker.addEventListener("change", async () => {
    const file = picker.files?.[0];
    if (!file) return;
    message.textContent = await readProgressFile(file).then(
      (items) => mergeProgress(items, titleOf),
      messageOf,
    );
    picker.value = "";
    refresh();
    askToKeep().then(refresh);
  });
  storage.watch(null, refresh);
  refresh();
}
