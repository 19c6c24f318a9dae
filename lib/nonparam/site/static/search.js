// The search page. search.py makes the index; `Stemmer` and `stopwords` are Sphinx's.

const WORD = /([\p{L}\p{N}]+)/u;
const MATHEMATICS = /(\$[^$]*\$)/;
const SNIPPET_LENGTH = 200;
const FILLERS = "what how why when which who does do i s mean meaning definition explain chapter frac".split(" ");

/** One form for a word, whatever its case, accents, ending, and British or American spelling. */
function findStem(word) {
  const plain = word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
  const american = plain.replace(/(?<=\w{3})our/, "or").replace(/is(?=e|ing|ation)/, "iz").replace(/tre(s?)$/, "ter$1");
  return new Stemmer().stemWord(american);
}

const stemCache = new Map();
const stem = (word) => stemCache.get(word) ?? stemCache.set(word, findStem(word)).get(word);

/** The stems of a text's words, those in its formulas too. k-NN counts as kNN. */
function stemsOf(text) {
  const joined = text.replace(/\b(k|1|non)\$?-(?=NN|param)/gi, "$1").replace(/k-nearest-neighbou?r/gi, "kNN $&");
  const words = joined.split(WORD).filter((_, i) => i % 2).map((word) => word.toLowerCase());
  return words.filter((word) => !stopwords.includes(word) && !FILLERS.includes(word)).map(stem);
}

// A longer word may be the start of another, as "parzen" is of "ParzenDensity".
const fits = (found, wanted) => found === wanted || (wanted.length > 3 && found.startsWith(wanted));
const countFound = (stems, query) => query.filter((wanted) => stems.some((found) => fits(found, wanted))).length;
const hasPhrase = (stems, query) => stems.some((_, at) => query.every((wanted, i) => fits(stems[at + i] ?? "", wanted)));

/** Every passage, with its page and its stems. A heading shows the text that follows it. */
function indexOf(pages) {
  return pages.flatMap((page) =>
    page.passages.map(({ anchor, heading, text, terms }, i) => {
      const title = i ? heading : page.title; // with the chapter's number
      const stems = { own: stemsOf(text || title), heading: stemsOf(heading), named: stemsOf(text ? terms : title) };
      return { page, anchor, heading, stems, isTitle: !i, isHeading: !text, text: text || page.passages[i + 1]?.text || "" };
    }),
  );
}

/** Whether one letter added, dropped, changed or swapped turns a into b. */
function oneSlipApart(a, b) {
  let i = 0;
  while (i < a.length && a[i] === b[i]) i++;
  const swapped = a[i] === b[i + 1] && a[i + 1] === b[i] && a.slice(i + 2) === b.slice(i + 2);
  return swapped || [[0, 1], [1, 0], [1, 1]].some(([m, n]) => a.slice(i + m) === b.slice(i + n));
}

/** The query, with each longer word that the book lacks replaced by one that is spelt almost alike. */
function respelt(query, index) {
  const known = index.flatMap(({ stems }) => stems.own);
  const isKnown = (wanted) => wanted.length < 5 || countFound(known, [wanted]);
  return query.map((wanted) => (isKnown(wanted) ? wanted : (known.find((word) => oneSlipApart(word, wanted)) ?? wanted)));
}

/** 0 unless every word is in the passage or its heading. The places that teach a term come first. */
function relevance({ page, stems: { own, heading, named }, isTitle, isHeading }, query) {
  if (!countFound(own, query) || countFound([...own, ...heading], query) < query.length) return 0;
  const isNamed = isHeading ? countFound(named, query) === query.length : hasPhrase(named, query);
  const naming = isNamed ? (isTitle ? 8 : isHeading ? 4 : 5) : 0;
  const inChapter = /^\d/.test(page.title);
  return (countFound(own, query) / query.length + 2 * hasPhrase(own, query) + naming) * (inChapter ? 1 : 0.5);
}

/** The best passage of each section, best first. Equal ones stay in the order of the book. */
function search(index, query) {
  const best = new Map();
  for (const passage of index) {
    const [section, score] = [`${passage.page.address} ${passage.heading}`, relevance(passage, query)];
    if (score > (best.get(section)?.score ?? 0)) best.set(section, { ...passage, score });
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
  const index = indexOf(nonparamPassages);
  const query = respelt(stemsOf(typed), index);
  const hits = query.length ? search(index, query) : [];
  const exact = String(query) === String(stemsOf(typed));
  const entry = ({ page, anchor, heading, text }) => {
    const place = page.title.endsWith(heading) ? page.title : `${page.title} › ${heading}`;
    const link = element("a", { href: `${page.address}#${anchor}` }, ...marked(place, []));
    return element("li", {}, link, element("p", { className: "context" }, ...marked(snippet(text, query), query)));
  };
  const summary = hits.length
    ? `${exact ? "" : "A spelling near "}“${typed}” is in ${hits.length} ${hits.length > 1 ? "sections" : "section"}.`
    : `“${typed}” was not found. Try fewer words, or another spelling.`;
  root.append(
    element("p", { className: "search-summary mathjax_ignore", role: "status" }, summary),
    element("ul", { className: "search" }, ...hits.map(entry)),
  );
  addEventListener("load", () => typeset(root));
}
