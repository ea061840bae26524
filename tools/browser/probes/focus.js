// Lists what is wrong with the element that has the focus, which should lie within a selector.
within => {
  const element = document.activeElement, box = element.getBoundingClientRect(), style = getComputedStyle(element);
  const faults = [];
  if (!element.closest(within)) faults.push(`is not in ${within}`);
  if (box.bottom <= 0 || box.top >= innerHeight || box.right <= 0 || box.left >= innerWidth) faults.push("is off the screen");
  if (style.outlineStyle == "none" || parseFloat(style.outlineWidth) < 2) faults.push("has no outline");
  return faults.map(fault => `the focus on ${element.outerHTML.slice(0, 80)} ${fault}`);
}
