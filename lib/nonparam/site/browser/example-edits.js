// A reader's edits of the examples. They are no part of the progress that storage.js keeps.
const KEY_PREFIX = "nonparam:example:";

/** @param {string} name */
export function readEdit(name) {
  try {
    return localStorage.getItem(KEY_PREFIX + name);
  } catch {
    return null;
  }
}

/**
 * Store an edit, or with null remove it. Returns whether that worked.
 * @param {string} name
 * @param {string | null} text
 */
export function writeEdit(name, text) {
  try {
    if (text === null) localStorage.removeItem(KEY_PREFIX + name);
    else localStorage.setItem(KEY_PREFIX + name, text);
    return true;
  } catch {
    return false;
  }
}
