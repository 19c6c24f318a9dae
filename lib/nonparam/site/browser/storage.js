// The student's work, in the browser's storage. docs/authoring.md states the format.
// Each exercise and question has its own key, so two tabs never overwrite each other's work.
import { isRecord } from "./records.js";
/** @import { AnswerRecord } from "./records.js" */

export const FORMAT_VERSION = 1;
const KEY_PREFIX = `nonparam:v${FORMAT_VERSION}:`;
export const NOT_SAVED =
  "Your work is not being saved, because this browser's storage is blocked or full. " +
  "Everything else works, but copy what you want to keep before you leave the page.";

/** @param {string} name */
export function read(name) {
  try {
    /** @type {unknown} */
    const record = JSON.parse(localStorage.getItem(KEY_PREFIX + name) ?? "null");
    return isRecord(record) ? record : null;
  } catch {
    return null;
  }
}

/**
 * Store a record, or with null remove it. Returns whether that worked.
 * @param {string} name
 * @param {AnswerRecord | null} record
 */
export function write(name, record) {
  try {
    if (record) localStorage.setItem(KEY_PREFIX + name, JSON.stringify(record));
    else localStorage.removeItem(KEY_PREFIX + name);
    return true;
  } catch {
    return false;
  }
}

/** Every record by name, or null if storage is blocked. */
export function all() {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
    const names = keys.map((key) => key.slice(KEY_PREFIX.length)).sort();
    return Object.fromEntries(names.filter(read).map((name) => [name, read(name)]));
  } catch {
    return null;
  }
}

/**
 * Call `refresh` when another tab may have changed a record; with no name, any record.
 * @param {string | null} name
 * @param {() => void} refresh
 */
export function watch(name, refresh) {
  addEventListener("storage", ({ key }) => {
    if (!name || !key || key === KEY_PREFIX + name) refresh();
  });
  addEventListener("pageshow", ({ persisted }) => {
    if (persisted) refresh();
  });
}
