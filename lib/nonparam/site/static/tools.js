// Loading things late. The scripts of this folder are joined into one scope by assets.py.

const staticUrl = (() => {
  const base = document.currentScript.src;
  return (path) => new URL(path, base).href;
})();

/** Resolves to the script's element once it has run. */
function loadScript(path) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src: staticUrl(path) });
    script.onload = () => (script.remove(), resolve(script));
    script.onerror = () => (script.remove(), reject(new Error(`${path} did not load`)));
    document.head.append(script);
  });
}

function whenNear(element, act) {
  const observer = new IntersectionObserver(
    (entries) => entries.some((entry) => entry.isIntersecting) && (observer.disconnect(), act()),
    { rootMargin: "400px" },
  );
  observer.observe(element);
}

/** Run `actions[name]` when a button with `data-tool=name` is pressed. */
function wireTools(root, actions) {
  for (const button of root.querySelectorAll("[data-tool]")) {
    button.addEventListener("click", () => actions[button.dataset.tool](button));
  }
}
