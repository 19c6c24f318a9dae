// What exercises and questions share: a stored record, its "solved" mark, and its other versions.

class SavedAnswer {
  /**
   * `blank` is the text of an untouched answer. `show` puts a record on screen when it changes by
   * some other way than the reader's typing. `preview` makes an element that shows a text.
   */
  constructor(root, { blank, markHolder, show, preview }) {
    Object.assign(this, { root, blank, show, preview });
    this.mark = markHolder.appendChild(element("span", { className: "solved-mark" }));
    this.list = root.appendChild(element("details", { className: "versions", hidden: true }));
    // While saving fails, what is on screen is newer than what is stored.
    work.watch(root.id, () => this.warning || this.load());
  }

  load() {
    this.record = work.read(this.root.id) ?? { text: this.blank, passed: null };
    this.draw();
    this.show(this.record);
  }

  edited(text) {
    this.store(withAnswer(this.record, text, null));
  }

  /** `text` was checked. The reader may have typed on meanwhile. */
  checked(text, passed) {
    const [onScreen, wasSolved] = [this.record.text, isSolved(this.record)];
    const record = withAnswer(this.record, text, passed);
    this.store(text === onScreen ? record : withAnswer(record, onScreen, null));
    if (passed && !wasSolved) protectWork(this.root);
  }

  store(record) {
    this.record = record;
    const untouched = record.text === this.blank && versionsOf(record).length === 1;
    if (work.write(this.root.id, untouched ? null : record)) {
      this.warning?.remove();
      this.warning = null;
    } else {
      this.warning ??= this.root.appendChild(element("p", { className: "storage-warning", role: "alert" }, NOT_SAVED));
    }
    this.draw();
  }

  draw() {
    const [current, ...earlier] = versionsOf(this.record);
    const solved = isSolved(this.record);
    this.root.classList.toggle("solved", solved);
    this.mark.textContent = current.passed ? "✓ solved" : solved ? "✓ solved earlier" : "";
    this.list.hidden = !earlier.length;
    const title = element("summary", {}, `Your other versions (${earlier.length})`);
    this.list.replaceChildren(title, ...earlier.map((version, i) => this.entry(version, i + 1)));
  }

  entry({ text, passed }, place) {
    const verdict = passed ? "This one passed." : passed === null ? "This one was not checked." : "This one did not pass.";
    const button = (label, onclick) => element("button", { type: "button", onclick }, label);
    const tools = [button("Bring it back", () => this.bringBack(place)), button("Delete it", () => this.remove(place))];
    return element("div", {}, element("p", {}, verdict), this.preview(text), ...tools);
  }

  bringBack(place) {
    const versions = versionsOf(this.record);
    const [chosen] = versions.splice(place, 1);
    this.store(recordOf([chosen, ...versions.filter(({ text }) => text !== this.blank && text !== chosen.text)]));
    this.show(this.record);
  }

  remove(place) {
    const record = recordOf(versionsOf(this.record).filter((_, i) => i !== place));
    const warning = isSolved(this.record) && !isSolved(record) ? " It is your only one that passed." : "";
    if (confirm(`Delete this version for good?${warning}`)) this.store(record);
  }
}
