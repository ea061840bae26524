// Searches the index that the page holds. Words match anywhere in a text, since
// Chinese and Japanese have no spaces, and Arabic joins its article to a word.
/* global fold, listen */
/** @typedef {{id?: string, heading?: string, text?: string}} Section */
/** @typedef {{path: string, lang: string, dir: string, title: string, version?: string, rows?: boolean, sections: Section[]}} IndexedPage */
/** @typedef {{whole: string, parts: string[]}} Term a word of the query, and the runs in each script that it consists of */
{
  /** @param {string} selector */
  const part = selector => /** @type {HTMLElement} */ (document.querySelector(selector));
  const root = part(".finder").dataset.root;
  const pages = /** @type {IndexedPage[]} */ (JSON.parse(part("#index").textContent ?? ""));
  const sections = pages.flatMap(page => page.sections.map(section => ({
    page, section, heading: fold(section.heading ?? page.title), text: fold(section.text ?? ""),
  })));

  /**
   * Takes off what a word may lack in the text: the Arabic article, with a letter before it, and a last long vowel in Japanese.
   * @param {string} word
   */
  const stem = word => fold(word).replace(/^(?:[وف]?[بك]?ال|[وف]?لل)(?=...)/, "").replace(/(?<=..)ー$/, "");

  /**
   * @param {string} query
   * @returns {Term[]}
   */
  const termsOf = query => query.normalize("NFKC").split(/[\s,;?!"“”«»()「」、。،؛؟]+/).map(word => {
    const runs = word.match(/[\p{sc=Han}々]+|[\p{sc=Katakana}ー]+|\p{sc=Hiragana}+|[^\p{scx=Han}\p{scx=Katakana}\p{scx=Hiragana}]+/gu) ?? [];
    const joins = /^(?:\p{sc=Hiragana}{1,3}|\P{L}*)$/u; // particles and endings
    return { whole: stem(word.replace(/[.:]$/, "")), parts: runs.filter(run => !joins.test(run) || /\d/.test(run)).map(stem) };
  }).filter(term => term.whole);

  /**
   * Finds a run in a text. A compound of Chinese characters also counts if its pairs there make up two thirds of it.
   * @param {string} run
   * @param {string} text
   * @returns {string[]} what was found, or nothing
   */
  const pieces = (run, text) => {
    if (text.includes(run)) return [run];
    const letters = /^\p{sc=Han}/u.test(run) ? [...run] : [], covered = new Set(), found = [];
    for (let i = 1; i < letters.length; i++) {
      if (!text.includes(letters[i - 1] + letters[i])) continue;
      found.push(letters[i - 1] + letters[i]);
      covered.add(i - 1).add(i);
    }
    return 3 * covered.size >= 2 * letters.length ? found : [];
  };

  /**
   * Scores a section that has every term. Whole terms come before parts, and headings before text.
   * @param {typeof sections[0]} entry
   * @param {Term[]} terms
   */
  const match = (entry, terms) => {
    const all = entry.heading + "\n" + entry.text, found = [];
    let score = 0;
    for (const { whole, parts } of terms) {
      const exact = all.includes(whole), each = exact ? [[whole]] : parts.map(run => pieces(run, all));
      if (each.length == 0 || each.some(some => some.length == 0)) return [];
      const texts = each.flat();
      found.push(...texts);
      score += (exact ? 1000 : 0) + texts.reduce((sum, text) => sum + (entry.heading.includes(text) ? 20 : 0) + Math.min(entry.text.split(text).length - 1, 9), 0) / texts.length;
    }
    return [{ ...entry, found, score }];
  };

  /**
   * Marks what was found in a text, and cuts that to the part around the first of it.
   * @param {string} text
   * @param {string[]} found
   */
  const excerpt = (text, found) => {
    const letters = text.match(/\P{M}\p{M}*/gu) ?? [], folded = letters.map(fold), joined = folded.join("");
    const owners = folded.flatMap((spelled, i) => Array(spelled.length).fill(i)), marked = new Set();
    for (const piece of found) {
      for (let at = joined.indexOf(piece); at >= 0; at = joined.indexOf(piece, at + 1)) {
        for (let i = owners[at]; i <= owners[at + piece.length - 1]; i++) marked.add(i);
      }
    }
    // The cut falls between words where there are spaces, or else 28.3% could become 8.3%.
    const inWord = /[^\s\p{scx=Han}\p{scx=Katakana}\p{scx=Hiragana}]/u, span = /\p{sc=Han}/u.test(text) ? 90 : 190;
    let start = Math.max(0, letters.findIndex((_, i) => marked.has(i)) - span / 5), end = start + span;
    while (start > 0 && inWord.test(letters[start - 1])) start--;
    while (end < letters.length && inWord.test(letters[end])) end++;
    /** @type {(string | HTMLElement)[]} */
    const nodes = [start > 0 ? "…" : ""];
    for (let i = start, from = start; i < Math.min(end, letters.length); i++) {
      if (marked.has(i) == marked.has(i + 1) && i + 1 < Math.min(end, letters.length)) continue;
      const run = letters.slice(from, from = i + 1).join("");
      nodes.push(marked.has(i) ? element("mark", {}, run) : run);
    }
    return [...nodes, end < letters.length ? "…" : ""];
  };

  /**
   * @param {string} name
   * @param {object} properties
   * @param {(string | Node)[]} children
   */
  const element = (name, properties, ...children) => {
    const made = Object.assign(document.createElement(name), properties);
    made.append(...children);
    return made;
  };

  /** @param {ReturnType<typeof match>[0]} result */
  const shown = ({ page, section, found }) => element("li", { lang: page.lang, dir: page.dir },
    element("h2", {}, element("a", { href: root + page.path + (section.id ? "#" + encodeURIComponent(section.id) : "") }, ...excerpt(section.heading ?? page.title, found))),
    element("p", { className: "note" }, [section.heading && page.title, page.version].filter(Boolean).join(" · ")),
    element("p", {}, ...excerpt(section.text ?? "", found)));

  /** @type {ReturnType<typeof match>} */
  let waiting = [];
  const more = () => {
    const next = waiting.splice(0, 20).map(shown);
    part(".results").append(...next);
    part(".more").hidden = waiting.length == 0;
    return next[0];
  };
  part(".more button").addEventListener("click", () => more().querySelector("a")?.focus());

  listen(query => {
    const terms = termsOf(query), browsable = terms.length > 0 ? pages.filter(page => page.rows) : [];
    waiting = terms.length > 0 ? sections.flatMap(entry => match(entry, terms)).sort((a, b) => b.score - a.score) : [];
    const count = terms.length > 0 ? waiting.length : -1;
    part(".results").replaceChildren();
    more();
    part(".in-rows").hidden = browsable.length == 0;
    part(".in-rows ul").replaceChildren(...browsable.map(page => element("li", {},
      element("a", { href: `${root}${page.path}rows/?${new URLSearchParams({ q: query })}` }, `${page.title} · ${page.version}`))));
    return count;
  });
  if (!location.search) part(".finder input").focus();
}
