// The status style sheet writes a frozen page's notices as CSS content. This makes them
// real text, which find and reader mode can see. No later script ever runs in the page.
for (const element of document.querySelectorAll("#withdrawn, #newer, .frozen li, .frozen a")) {
  /** @param {string} side */
  const words = side => {
    const style = getComputedStyle(element, side), span = document.createElement("span");
    const escaped = style.content.match(/^"(.*)"$/s)?.[1];
    if (!escaped) return [];
    span.textContent = escaped.replace(/\\(?:([\da-f]{1,6}) ?|(.))/gis, (_, hex, plain) => plain ?? String.fromCodePoint(parseInt(hex, 16)));
    Object.assign(span.style, { fontWeight: style.fontWeight, fontSize: style.fontSize });
    return [span];
  };
  const before = words("::before"), after = words("::after");
  if (before.length + after.length == 0) continue;
  if (getComputedStyle(element).fontSize == "0px") element.replaceChildren(); // the words take the place of its own
  element.prepend(...before);
  element.append(...after);
  element.classList.add("told");
  element.removeAttribute("hidden");
}
