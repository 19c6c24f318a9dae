// The search page. site/search.py makes the index.
import { element, expect, find, findAll, typeset } from "./dom.js";
import { indexOf, respelt, search, snippet } from "./ranking.js";
import { WORD, countFound, stemsOf } from "./stems.js";
/** @import { Page, Passage } from "./ranking.js" */

const MATHEMATICS = /(\$[^$]*\$)/;

/**
 * Nodes for a text, with the query's words marked and the mathematics left for MathJax.
 * @param {string} text
 * @param {string[]} query
 */
function marked(text, query) {
  /** @param {string} word */
  const mark = (word) => (countFound(stemsOf(word), query) ? element("mark", {}, word) : word);
  return text
    .split(MATHEMATICS)
    .flatMap((part, i) => (i % 2 ? `\\(${part.slice(1, -1)}\\)` : part.split(WORD).map(mark)));
}

/**
 * @param {Passage} passage
 * @param {string[]} query
 */
function entry({ page, anchor, heading, text }, query) {
  const place = page.title.endsWith(heading) ? page.title : `${page.title} › ${heading}`;
  const link = element("a", { href: `${page.address}#${anchor}` }, ...marked(place, []));
  const context = element("p", { className: "context" }, ...marked(snippet(text, query), query));
  return element("li", {}, link, context);
}

/**
 * @param {string} typed
 * @param {number} count
 * @param {boolean} exact
 */
function summaryOf(typed, count, exact) {
  if (!count) return `“${typed}” was not found. Try fewer words, or another spelling.`;
  const what = exact ? `“${typed}”` : `A spelling near “${typed}”`;
  return `${what} is in ${count} ${count > 1 ? "sections" : "section"}.`;
}

/** @param {HTMLElement} root */
export function showSearch(root) {
  const typed = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  for (const input of findAll(document, "input[name=q]")) {
    expect(input, HTMLInputElement).value = typed;
  }
  if (!typed) return;
  const script = find(document, "#nonparam-passages");
  const index = indexOf(/** @type {HTMLElement & {pages: Page[]}} */ (script).pages);
  const query = respelt(stemsOf(typed), index);
  const hits = query.length ? search(index, query) : [];
  const summary = summaryOf(typed, hits.length, String(query) === String(stemsOf(typed)));
  root.append(
    element("p", { className: "search-summary mathjax_ignore", role: "status" }, summary),
    element("ul", { className: "search" }, ...hits.map((hit) => entry(hit, query))),
  );
  addEventListener("load", () => typeset(root));
}
