// Lists what does not fit: a page that scrolls sideways, and chart text that is
// small, clipped or on top of other text. It serves pages and SVG files alike.
() => {
  const slack = 0.5; // pixels, for rounding
  const root = document.documentElement, faults = [];
  if (root.scrollWidth > innerWidth) faults.push(`the page scrolls sideways: ${root.scrollWidth} px`);

  const shown = element => element.getBoundingClientRect().width > 0;
  for (const figure of document.querySelectorAll("figure:has(.imprint-chart)")) {
    const count = [...figure.querySelectorAll(".imprint-chart")].filter(shown).length;
    if (count != 1) faults.push(`#${figure.closest("[id]").id} shows ${count} drawings`);
  }
  for (const chart of [...document.querySelectorAll(".imprint-chart")].filter(shown)) {
    const frame = chart.getBoundingClientRect(), scale = chart.getScreenCTM().a;
    const report = (text, fault) => faults.push(`${chart.getAttribute("aria-labelledby")}: "${text.textContent}" ${fault}`);
    const labels = [...chart.querySelectorAll("text")].map(text => ({ text, box: text.getBoundingClientRect() }));
    if (labels.length == 0) report(chart, "has no labels");
    for (const text of chart.querySelectorAll("text, tspan")) {
      const size = parseFloat(getComputedStyle(text).fontSize) * scale;
      if (size < 11) report(text, `is small: ${size.toFixed(1)} px`);
    }
    labels.forEach(({ text, box }, i) => {
      const outside = Math.max(Math.max(frame.left, 0) - box.left, box.right - Math.min(frame.right, innerWidth), frame.top - box.top, box.bottom - frame.bottom);
      if (outside > slack) report(text, `is clipped by ${outside.toFixed(1)} px`);
      for (const other of labels.slice(0, i)) {
        const across = Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left);
        const down = Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top);
        if (across > slack && down > slack) report(text, `overlaps "${other.text.textContent}" by ${across.toFixed(1)} × ${down.toFixed(1)} px`);
      }
    });
  }
  return faults;
}
