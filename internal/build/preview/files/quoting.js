// Shows an author how to quote what a draft has, and where it is defined.
(() => {
  const { report, lines, local } = document.currentScript?.dataset ?? {};

  addEventListener("click", async ({ target }) => {
    const button = target instanceof HTMLElement && target.matches(".imprint-copy") && target;
    if (!button) return;
    try {
      await navigator.clipboard.writeText(button.textContent ?? "");
      button.dataset.note = "copied";
    } catch { // there is no clipboard on another machine's address
      getSelection()?.selectAllChildren(button);
      button.dataset.note = "press Ctrl-C";
    }
    setTimeout(() => delete button.dataset.note, 2000);
  });

  // Under each chart and definition: its line in report.toml, and the way to its references.
  const lineOf = /** @type {Record<string, number>} */ (JSON.parse(lines || "{}") ?? {});
  const copies = /** @type {HTMLTemplateElement | null} */ (document.querySelector("template.definitions"))?.content;
  for (const part of [...document.querySelectorAll(".entry[id], .exhibit[id]"), ...copies?.querySelectorAll(".entry[id]") ?? []]) {
    const named = part.id.replace(/^(?:chart|table)-([^.]*).*/, "figure-$1"), id = named in lineOf ? named : named.replace(/-\d+$/, "");
    if (!(id in lineOf)) continue;
    const origin = Object.assign(document.createElement("p"), { className: "imprint-origin", lang: "en", dir: "ltr" });
    /**
     * @param {string} textContent
     * @param {string | false} href
     */
    const add = (textContent, href) => origin.append(Object.assign(document.createElement(href ? "a" : "span"), { textContent, href }));
    add(`report.toml, line ${lineOf[id]}`, local !== undefined && `/.imprint/source/${report}/#line-${lineOf[id]}`);
    if (!id.startsWith("define-")) add("Quote from it", `/.imprint/figures/${report}/#${id}`);
    if (part.matches(".entry")) part.querySelector(".title")?.after(origin);
    else part.append(origin);
  }

  const filter = /** @type {HTMLInputElement | null} */ (document.getElementById("imprint-filter"));
  const find = () => {
    const words = filter?.value.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
    let found = 0;
    for (const section of document.querySelectorAll("section")) {
      const before = found;
      for (const cell of section.querySelectorAll("li")) {
        const text = `${section.firstElementChild?.textContent} ${cell.textContent?.replace("Other forms", "")}`.toLowerCase();
        cell.hidden = !words.every(word => text.includes(word));
        found += cell.hidden ? 0 : 1;
      }
      section.hidden = found == before && words.length > 0;
    }
    Object.assign(document.getElementById("imprint-found") ?? {}, { textContent: words.length > 0 ? `Found: ${found}` : "" });
    history.replaceState(filter?.value, ""); // which outlasts a reload
  };
  filter?.addEventListener("input", find);
  if (filter && history.state) {
    filter.value = history.state;
    find();
  }
})();
