// Lets a reader try a robots.txt file of their own.
/* global robots */
for (const tester of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".tester"))) {
  const words = tester.dataset;
  const region = /** @type {Element | undefined} */ (tester.parentElement?.querySelector(".scroll")?.cloneNode(true));
  /** @param {string} text */
  const bytesOf = text => Array.from(new TextEncoder().encode(text), byte => String.fromCharCode(byte)).join("");
  /**
   * Decodes a rule, and percent-encodes the characters that could not be seen in it.
   * @param {string} bytes
   */
  const textOf = bytes => new TextDecoder("utf-8", { ignoreBOM: true }).decode(Uint8Array.from(bytes, byte => byte.charCodeAt(0)))
    .replace(/(?! )[\p{C}\p{Z}\ufffd]/gu, encodeURIComponent);
  /** @param {string} name */
  const valueOf = name => /** @type {HTMLInputElement} */ (tester.querySelector(name)).value;
  /**
   * @param {string} name
   * @param {string | undefined} textContent
   */
  const make = (name, textContent, properties = {}) => Object.assign(document.createElement(name), { textContent }, properties);
  /**
   * @param {Group[]} file
   * @param {string} agent
   * @param {string} url
   */
  const rowFor = (file, agent, url) => {
    const row = document.createElement("tr");
    row.append(make("th", agent, { scope: "row" }));
    row.insertCell().append(make("code", url, { dir: "ltr" }));
    const fault = robots.token(agent) != agent ? words.badAgent : /^(?:\/|https?:\/\/)/i.test(url) ? "" : words.badPath;
    if (fault) {
      row.append(make("td", fault, { colSpan: 2 }));
      return row;
    }
    // A crawler asks for the percent-encoded URL, however the reader typed it.
    const { group, rule } = robots.check(file, agent, robots.escape(bytesOf(url)));
    const verdict = !rule || rule.allow ? "allowed" : "disallowed";
    row.insertCell().append(make("span", words[verdict], { className: verdict }));
    const why = rule ? [words.line?.replace("{}", String(rule.line)) ?? "", make("code", `${rule.allow ? "Allow" : "Disallow"}: ${textOf(rule.written)}`, { dir: "ltr" })] : [words.unmatched ?? ""];
    row.insertCell().append(...why, " ", make("small", words[group]));
    return row;
  };
  const judge = () => {
    const file = robots.parse(bytesOf(valueOf(".file"))), urls = valueOf(".urls").split("\n").map(url => url.trim()).filter(Boolean);
    const pairs = valueOf(".agents").split(/[\s,，、،]+/).filter(Boolean).flatMap(agent => urls.map(url => [agent, url]));
    region?.querySelector("tbody")?.replaceChildren(...pairs.map(([agent, url]) => rowFor(file, agent, url)));
  };
  if (!region) continue;
  tester.querySelector(".verdicts")?.append(region);
  tester.addEventListener("input", judge);
  tester.hidden = false;
  judge();
}
