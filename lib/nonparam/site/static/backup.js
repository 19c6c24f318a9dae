// A browser may delete a site's storage. Ask it not to, and otherwise offer the progress file.

const FILE_FORMAT = "nonparam-progress";
const MAY_BE_DELETED =
  "This browser has not promised to keep your work. Safari, for one, deletes it after seven days " +
  "without a visit. Save it as a file, which the progress page can load again.";
const PASSES_BETWEEN_OFFERS = 10;

function saveProgressFile() {
  const content = { format: FILE_FORMAT, version: FORMAT_VERSION, items: work.all() ?? {} };
  const href = URL.createObjectURL(new Blob([JSON.stringify(content, null, 1)], { type: "application/json" }));
  element("a", { href, download: "nonparam-progress.json" }).click();
}

// Pages that are not served over HTTPS have no navigator.storage.
const storageIsKept = async () => Boolean(await navigator.storage?.persisted?.().catch(() => false));

let request;
const askToKeep = () => (request ??= Promise.resolve(navigator.storage?.persist?.()).catch(() => false));

/** Call when the exercise or question `root` is first solved. */
async function protectWork(root) {
  askToKeep();
  const [kind, selector] = root.matches("form") ? ["questions", ".self-test"] : ["exercises", ".code-exercise"];
  const finished = !document.querySelector(`${selector}:not(.solved)`);
  const passes = Object.values(work.all() ?? {}).filter(isSolved).length;
  if (!passes || !(finished || passes % PASSES_BETWEEN_OFFERS === 0)) return;

  // Firefox asks the reader, who may never answer.
  await Promise.race([askToKeep(), new Promise((done) => setTimeout(done, 500))]);
  if (await storageIsKept()) return;
  document.querySelector(".backup-offer")?.remove();
  const praise = finished ? `You have finished this chapter's ${kind}.` : `You have ${passes} right answers so far.`;
  const save = element("button", { type: "button", onclick: saveProgressFile }, "Save my work");
  const text = element("p", {}, element("b", {}, praise), ` ${MAY_BE_DELETED}`);
  root.after(element("div", { className: "nonparam backup-offer", role: "status" }, text, save));
}
