// The search page. search.py makes the index; `Stemmer` and `stopwords` are Sphinx's.

const WORD = /([\p{L}\p{N}]+)/u;
const MATHEMATICS = /(\$[^$]*\$)/;
const SNIPPET_LENGTH = 200;

/** One form for a word, whatever its case, accents, ending, and British or American spelling. */
function stem(word) {
  const plain = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const american = plain.replace(/(?<=\w{3})our/, "or").replace(/is(?=e|ing|ation)/, "iz").replace(/tre(s?)$/, "ter$1");
  return new Stemmer().stemWord(american);
}

/** The stems of a text's words. k-NN counts as kNN. */
function stemsOf(text) {
  const prose = text.replace(/\$([a-z])\$/g, "$1").split(MATHEMATICS).filter((_, i) => i % 2 === 0).join(" ");
  const words = prose.replace(/\b(k|1|non)-(?=NN|param)/gi, "$1").split(WORD).filter((_, i) => i % 2);
  const telling = words.filter((word) => !stopwords.includes(word.toLowerCase()));
  return telling.map(stem);
}

// A longer word may be the start of another, as "parzen" is of "ParzenDensity".
const fits = (found, wanted) => found === wanted || (wanted.length > 3 && found.startsWith(wanted));
const countFound = (stems, query) => query.filter((wanted) => stems.some((found) => fits(found, wanted))).length;
const hasPhrase = (stems, query) => stems.some((_, at) => query.every((wanted, i) => fits(stems[at + i] ?? "", wanted)));

/** 0 unless every word is in the passage or its heading. Definitions come first, then headings. */
function relevance({ heading, text, terms }, query) {
  const [own, named] = [stemsOf(text || heading), stemsOf(terms)];
  if (!countFound(own, query) || countFound([...own, ...stemsOf(heading)], query) < query.length) return 0;
  const naming = hasPhrase(named, query) ? (text ? 5 : 4) : 0;
  return countFound(own, query) / query.length + 2 * hasPhrase(own, query) + naming;
}

/** The best passage of each section, best first. Equal ones stay in the order of the book. */
function search(pages, query) {
  const best = new Map();
  for (const page of pages) {
    page.passages.forEach((passage, i) => {
      const [section, score] = [`${page.address} ${passage.heading}`, relevance(passage, query)];
      const text = passage.text || page.passages[i + 1]?.text || ""; // a heading shows what follows
      if (score > (best.get(section)?.score ?? 0)) best.set(section, { ...passage, text, page, score });
    });
  }
  return [...best.values()].sort((a, b) => b.score - a.score);
}

/** Whole sentences, from the one that fits best. */
function snippet(text, query) {
  const sentences = text.match(/(?:\$[^$]*\$|[^$])+?(?:[.?!](?= [A-Z$])|$)/g) ?? [];
  const scores = sentences.map((sentence) => countFound(stemsOf(sentence), query));
  const [first, ...later] = sentences.slice(scores.indexOf(Math.max(...scores)));
  let shown = first ?? "";
  while (later.length && shown.length + later[0].length < SNIPPET_LENGTH) shown += later.shift();
  return shown.trim();
}

/** Nodes for a text, with the query's words marked and the mathematics left for MathJax. */
function marked(text, query) {
  const mark = (word) => (countFound(stemsOf(word), query) ? element("mark", {}, word) : word);
  return text.split(MATHEMATICS).flatMap((part, i) => (i % 2 ? `\\(${part.slice(1, -1)}\\)` : part.split(WORD).map(mark)));
}

for (const root of document.querySelectorAll("#search-results")) {
  const typed = new URLSearchParams(location.search).get("q")?.trim() ?? "";
  for (const input of document.querySelectorAll("input[name=q]")) input.value = typed;
  if (!typed) continue;
  const query = stemsOf(typed);
  const hits = query.length ? search(nonparamPassages, query) : [];
  const entry = ({ page, anchor, heading, text }) => {
    const place = page.title.endsWith(heading) ? page.title : `${page.title} › ${heading}`;
    const link = element("a", { href: `${page.address}#${anchor}` }, ...marked(place, []));
    return element("li", {}, link, element("p", { className: "context" }, ...marked(snippet(text, query), query)));
  };
  const summary = hits.length
    ? `“${typed}” is in ${hits.length} ${hits.length > 1 ? "sections" : "section"}.`
    : `“${typed}” was not found. Try fewer words, or another spelling.`;
  root.append(
    element("p", { className: "search-summary mathjax_ignore", role: "status" }, summary),
    element("ul", { className: "search" }, ...hits.map(entry)),
  );
  addEventListener("load", () => typeset(root));
}
