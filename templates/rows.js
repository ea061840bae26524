// Filters the table of rows: each word must be in some cell.
/* global fold, listen */
{
  const rows = [.../** @type {NodeListOf<HTMLTableRowElement>} */ (document.querySelectorAll(".rows tbody tr"))];
  /** @type {string[] | undefined} */
  let texts;
  const set = listen(query => {
    const words = fold(query).split(/\s+/).filter(Boolean);
    if (words.length > 0) texts ??= rows.map(row => fold([...row.cells].map(cell => cell.textContent).join("\t")));
    let shown = 0;
    rows.forEach((row, i) => {
      const kept = words.every(word => texts?.[i].includes(word));
      if (row.hidden == kept) row.hidden = !kept;
      shown += Number(kept);
    });
    return shown;
  });
  // A row's own address shows it, whatever the filter.
  const show = () => {
    const row = document.querySelector("tr:target[hidden]");
    if (!row) return;
    set("");
    row.scrollIntoView();
  };
  addEventListener("hashchange", show);
}
