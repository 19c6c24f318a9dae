// The record of one exercise or question, and how it changes. docs/authoring.md states the format.
// A record lists versions of an answer: the current one, the last that passed if the current one
// does not, and any others that the reader may want back.

/** @typedef {{text: string, passed: boolean | null}} Version `passed` is null until a check. */
/** @typedef {Version & {lastPass?: string, others?: Version[]}} AnswerRecord */

/**
 * @param {unknown} value
 * @returns {value is Record<string, unknown>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value */
function isVersion(value) {
  if (!isObject(value) || typeof value.text !== "string") return false;
  return value.passed === null || typeof value.passed === "boolean";
}

/**
 * @param {unknown} value
 * @returns {value is AnswerRecord}
 */
export function isRecord(value) {
  if (!isObject(value) || !isVersion(value)) return false;
  const { lastPass = "", others = [] } = value;
  return typeof lastPass === "string" && Array.isArray(others) && others.every(isVersion);
}

/** @param {AnswerRecord | null} record */
const passingText = (record) => (record?.passed ? record.text : record?.lastPass);

/** @param {AnswerRecord | null} record */
export const isSolved = (record) => passingText(record) !== undefined;

/**
 * @param {AnswerRecord} record
 * @returns {Version[]}
 */
export function versionsOf({ text, passed, lastPass, others = [] }) {
  const kept = lastPass === undefined ? [] : [{ text: lastPass, passed: true }];
  return [{ text, passed }, ...kept, ...others];
}

/** @param {Version[]} versions */
export function recordOf([current, ...rest]) {
  const lastPass = current.passed ? undefined : rest.find(({ passed }) => passed);
  const others = rest.filter((version) => version !== lastPass);
  /** @type {AnswerRecord} */
  const record = { ...current };
  if (lastPass) record.lastPass = lastPass.text;
  if (others.length) record.others = others;
  return record;
}

/**
 * After an edit, when `passed` is null, or after a check. Only a new pass replaces the last one.
 * @param {AnswerRecord} record
 * @param {string} text
 * @param {boolean | null} passed
 */
export function withAnswer(record, text, passed) {
  const solved = passingText(record);
  const current = { text, passed: passed ?? (text === solved ? true : null) };
  const keepsPass = solved !== undefined && solved !== text && !passed;
  const kept = keepsPass ? [{ text: solved, passed: true }] : [];
  return recordOf([current, ...kept, ...(record.others ?? [])]);
}

/**
 * Every version of both. This browser's stays on show, unless only the file's is solved.
 * @param {AnswerRecord | null} here
 * @param {AnswerRecord} fromFile
 */
export function merged(here, fromFile) {
  const records = isSolved(fromFile) && !isSolved(here) ? [fromFile, here] : [here, fromFile];
  /** @type {Map<string, boolean | null>} */
  const verdicts = new Map();
  for (const { text, passed } of records.filter((record) => record !== null).flatMap(versionsOf)) {
    verdicts.set(text, passed || (verdicts.get(text) ?? passed));
  }
  return recordOf([...verdicts].map(([text, passed]) => ({ text, passed })));
}
