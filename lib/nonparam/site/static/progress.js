// The progress page: what is done, and loading the student's work from a file.

const LARGEST_FILE = 10e6;

/** The file's items by name. Throws an error for the student if it is not a progress file. */
async function readProgressFile(file) {
  const refuse = (why) => new Error(`“${file.name}” ${why}. Nothing was changed.`);
  if (file.size > LARGEST_FILE) throw refuse(`is past the limit of ${LARGEST_FILE / 1e6} MB`);
  const content = await new Response(file).json().catch(() => null);
  if (content?.format !== FILE_FORMAT) throw refuse("was not saved by this page, or is cut short");
  if (content.version !== FORMAT_VERSION) throw refuse("comes from another version of the book");
  if (content.items?.constructor !== Object) throw refuse("is damaged");
  return content.items;
}

/** Merges answer by answer, and returns a report. `titleOf` turns a name into words. */
function mergeProgress(items, titleOf) {
  const [differed, damaged, unsaved] = [[], [], []];
  for (const [name, item] of Object.entries(items)) {
    const here = work.read(name);
    if (!isRecord(item)) damaged.push(name);
    else if (!work.write(name, merged(here, item))) unsaved.push(name);
    else if (here && here.text !== item.text) differed.push(name);
  }
  const total = Object.keys(items).length;
  const list = (names, heading) => (names.length ? `\n${heading}: ${names.map(titleOf).join("; ")}.` : "");
  return (
    `Loaded ${total - damaged.length - unsaved.length} of the file's ${total} answers.` +
    list(differed, "This browser had another answer, so both are kept (look under “Your other versions”)") +
    list(damaged, "Not loaded, because the file is damaged there") +
    list(unsaved, "Not loaded, because this browser's storage is blocked or full")
  );
}

for (const root of document.querySelectorAll("#progress-list")) {
  const message = root.querySelector(".progress-message");
  const picker = root.querySelector("input[type=file]");
  const rows = [...root.querySelectorAll("li")];
  const titleOf = (name) => rows.find((row) => row.dataset.name === name)?.firstChild.textContent ?? name;

  async function refresh() {
    for (const row of rows) {
      const saved = work.read(row.dataset.name);
      row.className = isSolved(saved) ? "done" : saved ? "started" : "";
      const versions = saved ? versionsOf(saved).length : 0;
      row.querySelector("span").textContent = row.className + (versions > 1 ? `, ${versions} versions` : "");
    }
    const done = root.querySelectorAll("li.done").length;
    root.querySelector(".progress-total").textContent = `${done} of ${rows.length} done`;
    if (!work.all()) message.textContent = NOT_SAVED;
    const atRisk = root.querySelector("li.done, li.started") && !(await storageIsKept());
    root.querySelector(".progress-risk").textContent = atRisk ? MAY_BE_DELETED : "";
  }

  wireTools(root, { save: saveProgressFile, load: () => picker.click() });
  picker.addEventListener("change", async () => {
    if (!picker.files.length) return;
    message.textContent = await readProgressFile(picker.files[0]).then(
      (items) => mergeProgress(items, titleOf),
      (error) => error.message,
    );
    picker.value = "";
    refresh();
    askToKeep().then(refresh);
  });
  work.watch(null, refresh);
  refresh();
}
