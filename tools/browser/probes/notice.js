// Lists what is wrong with a page's notice, which should say some words, once a link has led into the page.
words => {
  const faults = [], notices = [...document.querySelectorAll("#withdrawn, #newer")].filter(notice => notice.checkVisibility());
  const said = notices.map(notice => getComputedStyle(notice, "::before").content + notice.innerText).join(" ");
  if (!said.includes(words)) faults.push(`does not say "${words}", but ${said}`);
  const onTop = element => {
    const box = element.getClientRects()[0];
    return element.contains(document.elementFromPoint(box.x + box.width / 2, box.y + Math.min(box.height / 2, 12)));
  };
  if (!notices.every(onTop)) faults.push("is out of view");
  if (![...document.querySelectorAll(".frozen a[href$='versions/']")].some(onTop)) faults.push("shows no way to the errata");
  if (scrollY == 0) faults.push("is not put to the test, since the page has not scrolled");
  if (document.querySelector(":target").getBoundingClientRect().top < document.querySelector(".notices").getBoundingClientRect().bottom) faults.push("covers the target");
  return faults.map(fault => "the notice " + fault);
}
