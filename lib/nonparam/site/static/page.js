// Small repairs to the page around the text.

// A box that scrolls sideways must be reachable by keyboard.
const overflowWatcher = new ResizeObserver((entries) => {
  for (const { target } of entries) {
    if (target.scrollWidth > target.clientWidth + 1) target.tabIndex = 0;
    else target.removeAttribute("tabindex");
  }
});
for (const box of document.querySelectorAll(".bd-article :is(div.math, .highlight pre)")) {
  overflowWatcher.observe(box);
}

// myst-nb's label would replace the words that a fold shows.
for (const fold of document.querySelectorAll("div.cell summary")) fold.removeAttribute("aria-label");

// The theme leaves a drawer open over the place that was chosen in it. As it closes, it gives the
// focus back to its button, so the place is shown again after that.
for (const drawer of document.querySelectorAll("dialog[id$=sidebar-modal]")) {
  drawer.addEventListener("click", ({ target }) => {
    if (!target.closest("a[href]")) return;
    drawer.addEventListener("close", showLinkedPlace, { once: true });
    drawer.close();
  });
}

/** Scroll to the place that the address names, and open any fold around it. */
function showLinkedPlace() {
  const place = document.querySelector(":target");
  const fold = place?.closest("details");
  if (fold) fold.open = true;
  place?.scrollIntoView({ behavior: "instant" });
}

// Typesetting changes the height of all that is above the place. A reader who has already moved
// on, or who came back to a remembered position, is left alone.
let readerMoved = performance.getEntriesByType("navigation")[0]?.type !== "navigate";
for (const type of ["wheel", "pointerdown", "keydown"]) {
  addEventListener(type, () => (readerMoved = true), { once: true, passive: true });
}
addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  await document.fonts.ready;
  if (!readerMoved) showLinkedPlace();
});
