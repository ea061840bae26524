// Opens a number's entry of the appendix where the reader is. Without this, its link leads there.
{
  const dialog = /** @type {HTMLDialogElement | null} */ (document.querySelector("dialog.definition"));
  const entries = dialog?.querySelector(".entries"), way = dialog?.querySelector("a");

  // Where the appendix has a page of its own, this page has copies of the entries that it needs.
  const appendix = way?.pathname, copies = /** @type {HTMLTemplateElement | null} */ (document.querySelector("template.definitions"))?.content;

  /** @param {HTMLAnchorElement} link */
  const entryOf = link => {
    const holder = link.getAttribute("href")?.startsWith("#") ? document : link.host == location.host && link.pathname == appendix && copies;
    return holder && holder.getElementById(decodeURIComponent(link.hash.slice(1)))?.closest(".entry, .facts > div");
  };

  /**
   * Copies an entry, with only the sentence of one cell if that is given, and that cell marked.
   * @param {Element} entry
   * @param {string} [cell]
   */
  const copyOf = (entry, cell) => {
    const copy = /** @type {HTMLElement} */ ((entry.matches(".entry") ? entry : entry.parentNode ?? entry).cloneNode());
    copy.append(...[...entry.childNodes].map(child => child.cloneNode(true))); // a fact comes in a list of its own
    copy.removeAttribute("id");
    Object.assign(copy, { tabIndex: -1 }).dataset.of = entry.id + " " + cell;
    copy.querySelectorAll(".hint").forEach(hint => hint.remove());
    for (const part of /** @type {NodeListOf<HTMLElement>} */ (copy.querySelectorAll(".said, td[data-cell]"))) {
      if (part.matches("td")) part.classList.toggle("meant", part.dataset.cell == cell);
      else if (part.dataset.cell != cell) part.remove();
    }
    return copy;
  };

  /**
   * Puts the dialog beside a number, where a wide screen has more room. On a phone it is a sheet at the foot.
   * @param {HTMLDialogElement} dialog
   * @param {Element} link
   */
  const place = (dialog, link) => {
    const { top, bottom, left } = link.getBoundingClientRect(), below = innerHeight - bottom > top;
    dialog.dataset.side = below ? "below" : "above";
    dialog.style.setProperty("--edge", `${(below ? bottom : innerHeight - top) + 8}px`);
    dialog.style.setProperty("--left", `${left}px`);
  };

  /**
   * Scrolls a table to its marked cell.
   * @param {Element} copy
   */
  const showCell = copy => {
    const meant = copy.querySelector(".meant"), region = meant?.closest(".scroll");
    if (!meant || !region) return;
    const cell = meant.getBoundingClientRect(), frame = region.getBoundingClientRect();
    region.scrollBy(Math.max(cell.right - frame.right, 0) + Math.min(cell.left - frame.left, 0), cell.top - frame.top - frame.height / 2);
  };

  /** @type {HTMLElement | undefined} */
  let opener;
  addEventListener("click", event => {
    if (!dialog?.showModal || !entries || !way || !(event.target instanceof Element)) return;
    if (event.target == dialog || event.target.closest(".definition button")) return dialog.close();
    const link = event.target.closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    const entry = link != way && !link.closest(".appendix") && entryOf(link);
    if (!entry) {
      opener = undefined; // the link decides where the focus goes
      return dialog.close();
    }
    event.preventDefault();
    if (dialog.open) { // a term: its entry follows, so that the number's stays
      const shown = [...entries.querySelectorAll("[data-of]")].find(other => other.getAttribute("data-of") == entry.id + " " + link.dataset.cell);
      const copy = /** @type {HTMLElement} */ (shown ?? entries.appendChild(copyOf(entry, link.dataset.cell)));
      showCell(copy);
      copy.scrollIntoView({ block: "nearest" });
      return copy.focus();
    }
    opener = link;
    way.href = link.href;
    entries.replaceChildren(copyOf(entry, link.dataset.cell));
    place(dialog, link);
    dialog.showModal();
    entries.scrollTop = 0;
    showCell(entries);
  });
  dialog?.addEventListener("close", () => opener?.focus({ preventScroll: true }));
}
