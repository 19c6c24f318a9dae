// The record of one exercise or question, and how it changes. docs/authoring.md states the format.
// A record lists versions of an answer, each {text, passed}: the current one, the last that passed
// if the current one does not, and any others that the reader may want back.

const isVersion = (value) =>
  typeof value?.text === "string" && (value.passed === null || typeof value.passed === "boolean");

const isRecord = (value) =>
  isVersion(value) &&
  ["string", "undefined"].includes(typeof value.lastPass) &&
  (value.others === undefined || (Array.isArray(value.others) && value.others.every(isVersion)));

const passingText = (record) => (record?.passed ? record.text : record?.lastPass);
const isSolved = (record) => passingText(record) !== undefined;

function versionsOf({ text, passed, lastPass, others = [] }) {
  return [{ text, passed }, ...(lastPass === undefined ? [] : [{ text: lastPass, passed: true }]), ...others];
}

function recordOf([current, ...rest]) {
  const lastPass = current.passed ? undefined : rest.find(({ passed }) => passed);
  const others = rest.filter((version) => version !== lastPass);
  return { ...current, ...(lastPass && { lastPass: lastPass.text }), ...(others.length && { others }) };
}

/** After an edit, when `passed` is null, or after a check. Only a new pass replaces the last one. */
function withAnswer(record, text, passed) {
  const solved = passingText(record);
  const current = { text, passed: passed ?? (text === solved ? true : null) };
  const keepsPass = solved !== undefined && solved !== text && !passed;
  const kept = keepsPass ? [{ text: solved, passed: true }] : [];
  return recordOf([current, ...kept, ...(record.others ?? [])]);
}

/** Every version of both. This browser's stays on show, unless only the file's is solved. */
function merged(here, fromFile) {
  const records = isSolved(fromFile) && !isSolved(here) ? [fromFile, here] : [here, fromFile];
  const verdicts = new Map();
  for (const { text, passed } of records.filter(Boolean).flatMap(versionsOf)) {
    verdicts.set(text, passed || (verdicts.get(text) ?? passed));
  }
  return recordOf([...verdicts].map(([text, passed]) => ({ text, passed })));
}
