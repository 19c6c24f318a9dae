// The site's other files, which are fetched only when they are needed.
import { element, expect, find } from "./dom.js";

const SECONDS_FOR_A_SCRIPT = 30;

/**
 * The address of a file in the folder _static.
 * @param {string} path
 */
export function staticUrl(path) {
  const base = new URL(expect(find(document, "#nonparam-script"), HTMLScriptElement).src);
  // With the script's version, so that a cache cannot pair it with the files of another edition.
  return new URL(path + base.search, base).href;
}

/**
 * Resolves to the script's element once it has run. The script leaves its content on that element.
 * Unlike fetch() and import(), this works in a page opened from disk.
 * @param {string} path
 * @returns {Promise<HTMLScriptElement>}
 */
export function loadScript(path) {
  return new Promise((resolve, reject) => {
    const script = element("script", { src: staticUrl(path) });
    const fail = () => {
      script.remove();
      reject(new Error(`${path} did not load`));
    };
    setTimeout(fail, 1000 * SECONDS_FOR_A_SCRIPT); // a stalled download sends no error
    script.onerror = fail;
    script.onload = () => {
      script.remove();
      resolve(script);
    };
    document.head.append(script);
  });
}
