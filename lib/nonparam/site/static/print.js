// Paper is white, and cannot be unfolded.

let onScreen = null;

function prepareForPaper() {
  const settings = document.documentElement.dataset;
  onScreen ??= { theme: settings.theme, folds: [...document.querySelectorAll("details.sd-dropdown:not([open])")] };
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

addEventListener("beforeprint", prepareForPaper);
addEventListener("afterprint", returnToScreen);
matchMedia("print").addEventListener("change", ({ matches }) => (matches ? prepareForPaper() : returnToScreen()));
