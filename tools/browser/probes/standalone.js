// Lists what an SVG file lacks to stand on its own.
() => {
  const root = document.documentElement, faults = [];
  if (!(root instanceof SVGSVGElement) || document.querySelector("parsererror")) return ["not an SVG document"];
  const bare = text => text.replace(/[\s\p{Cf}]/gu, "");
  const title = root.querySelector(".ic-title");
  if (!title || bare(title.textContent) != bare(document.title)) faults.push("no visible title");
  const paper = root.querySelector(".ic-paper")?.getBBox();
  if (paper?.width != root.width.baseVal.value || paper?.height != root.height.baseVal.value) faults.push("no background");
  for (const shape of root.querySelectorAll("path, rect, text")) {
    const { fill } = getComputedStyle(shape), id = fill.match(/#([^"]+)/)?.[1];
    if (fill == "rgb(0, 0, 0)") faults.push(`no colour for ${shape.outerHTML.slice(0, 100)}`);
    if (id && !document.getElementById(id)) faults.push(`${fill} leads nowhere`);
  }
  return faults;
}
