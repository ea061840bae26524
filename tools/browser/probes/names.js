// Lists charts without a name or description, and tables without a caption or header scopes.
() => {
  const faults = [];
  for (const chart of document.querySelectorAll(".imprint-chart")) {
    for (const attribute of ["aria-labelledby", "aria-describedby"]) {
      const text = document.getElementById(chart.getAttribute(attribute));
      if (!chart.contains(text) || !text.textContent.trim()) faults.push(`${attribute} of a chart in #${chart.closest("[id]").id} leads to no text`);
    }
  }
  for (const table of document.querySelectorAll("table")) {
    if (!table.caption?.textContent.trim()) faults.push(`no caption: ${table.rows[0].textContent}`);
  }
  for (const header of document.querySelectorAll("th")) {
    if (!header.scope) faults.push(`no scope: ${header.textContent}`);
  }
  return faults;
}
