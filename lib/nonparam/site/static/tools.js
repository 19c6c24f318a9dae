// Small tools for the other scripts. The scripts of this folder are joined into one scope by assets.py.

const staticUrl = (() => {
  const base = new URL(document.currentScript.src);
  // With this script's version, so that a cache cannot pair it with the files of another edition.
  return (path) => new URL(path + base.search, base).href;
})();

/** A new element. Children that are strings stay text. */
function element(tag, { role, ...properties }, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  if (role) made.setAttribute("role", role);
  made.append(...children);
  return made;
}

const typeset = (part) => window.MathJax?.startup?.promise?.then(() => MathJax.typesetPromise([part]));

const SECONDS_FOR_A_SCRIPT = 30;

/** Resolves to the script's element once it has run. */
function loadScript(path) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: staticUrl(path) });
    // A stalled download sends no error.
    setTimeout(() => script.onerror(), 1000 * SECONDS_FOR_A_SCRIPT);
    script.onload = () => (script.remove(), resolve(script));
    script.onerror = () => (script.remove(), reject(new Error(`${path} did not load`)));
    document.head.append(script);
  });
}

function whenNear(target, act) {
  const observer = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && (observer.disconnect(), act()),
    { rootMargin: "400px" },
  );
  observer.observe(target);
}

/** Run `actions[name]` when a button with `data-tool=name` is pressed. */
function wireTools(root, actions) {
  for (const button of root.querySelectorAll("[data-tool]")) {
    button.addEventListener("click", () => actions[button.dataset.tool](button));
  }
}
