// Writes words such as "Top3Mark" at the title, top and bottom of each chart, so
// that a PDF's text tells which sheet each is on. They move nothing. It returns
// the number of charts.
() => {
  const figures = document.querySelectorAll("figure:has(.imprint-chart)");
  figures.forEach((figure, i) => {
    const title = Object.assign(document.createElement("span"), { textContent: `Title${i}Mark`, dir: "ltr" });
    title.style.cssText = "position: absolute; font-size: 5px";
    figure.querySelector("figcaption").prepend(title);
    for (const chart of figure.querySelectorAll(".imprint-chart")) {
      const { width, height } = chart.viewBox.baseVal;
      for (const [name, y] of [["Top", 8], ["End", height - 2]]) {
        chart.insertAdjacentHTML("beforeend", `<text x="${width / 2}" y="${y}" font-size="8" direction="ltr">${name}${i}Mark</text>`);
      }
    }
  });
  return figures.length;
}
