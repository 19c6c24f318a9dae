// Paper is white, and cannot be unfolded.

/** @type {{theme: string | undefined, folds: HTMLDetailsElement[]} | null} */
let onScreen = null;

function prepareForPaper() {
  const settings = document.documentElement.dataset;
  const folds = [...document.querySelectorAll("details")];
  const closed = folds.filter((fold) => fold.matches(".sd-dropdown:not([open])"));
  onScreen ??= { theme: settings.theme, folds: closed };
  settings.theme = "light";
  for (const fold of onScreen.folds) fold.open = true;
}

function returnToScreen() {
  if (!onScreen) return;
  const settings = document.documentElement.dataset;
  settings.theme = onScreen.theme;
  for (const fold of onScreen.folds) fold.open = false;
  onScreen = null;
}

export function watchPrinting() {
  addEventListener("beforeprint", prepareForPaper);
  addEventListener("afterprint", returnToScreen);
  matchMedia("print").addEventListener("change", ({ matches }) => {
    if (matches) prepareForPaper();
    else returnToScreen();
  });
}
