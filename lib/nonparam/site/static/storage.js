// The student's work, in the browser's storage. docs/authoring.md states the format.
// Each exercise and question has its own key, so two tabs never overwrite each other's work.

const FORMAT_VERSION = 1;
const KEY_PREFIX = `nonparam:v${FORMAT_VERSION}:`;
const NOT_SAVED =
  "Your work is not being saved, because this browser's storage is blocked or full. " +
  "Everything else works, but copy what you want to keep before you leave the page.";

const work = {
  read(name) {
    try {
      const record = JSON.parse(localStorage.getItem(KEY_PREFIX + name));
      return isRecord(record) ? record : null;
    } catch {
      return null;
    }
  },

  /** Store a record, or with null remove it. Returns whether that worked. */
  write(name, record) {
    try {
      if (record) localStorage.setItem(KEY_PREFIX + name, JSON.stringify(record));
      else localStorage.removeItem(KEY_PREFIX + name);
      return true;
    } catch {
      return false;
    }
  },

  /** Every record by name, or null if storage is blocked. */
  all() {
    try {
      const keys = Object.keys(localStorage).filter((key) => key.startsWith(KEY_PREFIX));
      const names = keys.map((key) => key.slice(KEY_PREFIX.length)).sort();
      return Object.fromEntries(names.map((name) => [name, this.read(name)]).filter(([, record]) => record));
    } catch {
      return null;
    }
  },

  /** Call `refresh` when another tab may have changed a record; with no name, any record. */
  watch(name, refresh) {
    addEventListener("storage", ({ key }) => (!name || !key || key === KEY_PREFIX + name) && refresh());
    addEventListener("pageshow", ({ persisted }) => persisted && refresh());
  },
};
