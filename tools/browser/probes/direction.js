// Finds what the bidi algorithm likes to reorder, and reports where on the screen
// its characters lie. It searches the text and ignores the markup that should
// protect it, so it also finds what was left unprotected.
() => {
  const number = String.raw`\d+(?:[.,]\d+)*`;
  const patterns = {
    "range": String.raw`${number}%?–${number}%?`,
    "ISO date": String.raw`\d{4}-\d\d-\d\d`,
    "open range": String.raw`${number}\+`,
    "negative": String.raw`(?<![\p{Script=Latin}\d])[-−]${number}`,
    "percentage": String.raw`[<>]?${number}%`,
    "fraction": String.raw`${number}/${number}`,
    "value with fraction": String.raw`${number}%\s*\(?${number}/${number}\)?`,
    "code": String.raw`Disallow: /`,
    "written date": String.raw`(?<!\d)\d\d?\s\p{Script=Arabic}+\s\d{4}`,
  };

  // Each block is a list of its visible characters.
  const blocks = new Map();
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  for (let node; node = walker.nextNode();) {
    const block = node.parentElement.closest("text, th, td, p, li, dd, dt, pre, h1, h2, h3, figcaption, summary");
    if (!block?.getClientRects().length) continue;
    if (!blocks.has(block)) blocks.set(block, []);
    node.data.split("").forEach((character, offset) => {
      if (!/\p{Cf}/u.test(character)) blocks.get(block).push({ character, node, offset });
    });
  }

  const boxOf = ({ node, offset }) => {
    const range = new Range();
    range.setStart(node, offset);
    range.setEnd(node, offset + 1);
    return range.getBoundingClientRect();
  };
  // Two characters on different lines have no order.
  const precedes = (a, b) => Math.abs(a.top + a.bottom - b.top - b.bottom) > a.height || a.left + a.right <= b.left + b.right;
  const leftToRight = characters => characters.filter(c => c.character.trim()).map(boxOf).every((box, i, all) => i == 0 || precedes(all[i - 1], box));

  const found = [];
  for (const [block, characters] of blocks) {
    const spell = part => part.map(c => c.character).join("");
    const place = block.closest("svg") ? "chart" : block.closest("table") ? "table" : "prose";
    const note = (kind, part, ordered) => found.push({ kind, place, ordered, text: spell(part), within: spell(characters).slice(0, 80) });
    for (const [kind, pattern] of Object.entries(patterns)) {
      for (const { 0: text, index } of spell(characters).matchAll(new RegExp(pattern, "gu"))) {
        const part = characters.slice(index, index + text.length);
        // A date in Arabic words has its day on the right and its year on the left.
        note(kind, part, leftToRight(kind == "written date" ? [...part.slice(-4), part[0]] : part));
      }
    }
    for (const code of block.querySelectorAll("code")) {
      const part = characters.filter(c => code.contains(c.node));
      if (part.length && !/\p{Script=Arabic}/u.test(spell(part))) note("code", part, leftToRight(part));
    }
  }
  return found;
}
