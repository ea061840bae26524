// Finds what a page would be printed without, and leaves that in an attribute of its root.
addEventListener("load", () => {
  const pen = /** @type {CanvasRenderingContext2D} */ (Object.assign(document.createElement("canvas"), { width: 48, height: 48 }).getContext("2d", { willReadFrequently: true }));
  /**
   * @param {string} text
   * @param {string} family
   */
  const drawn = (text, family) => {
    pen.clearRect(0, 0, 48, 48);
    pen.font = "24px " + family;
    pen.fillText(text, 12, 32);
    return new Uint32Array(pen.getImageData(0, 0, 48, 48).data.buffer).join();
  };

  // A character without a font looks like one that Unicode will never assign.
  const family = getComputedStyle(document.body).fontFamily, box = drawn("\u{10ffff}", family);
  const printed = /** @type {HTMLElement} */ (document.body.cloneNode(true));
  printed.querySelectorAll("script, nav, .dock, details.appendix").forEach(part => part.remove());
  const characters = [...new Set(printed.textContent)].filter(c => /[^\p{Z}\p{Cc}\p{DI}]/u.test(c) && drawn(c, family) == box);

  // Chinese and Japanese share characters and draw them differently, so not any font will do.
  const named = family.split(",").map(name => name.trim()).filter(name => !/^(?:[a-z-]*serif|monospace|system-ui)$/.test(name));
  /** @param {string} name */
  const isInstalled = name => ["monospace", "serif"].some(other => drawn("gR", name + "," + other) != drawn("gR", other));
  const fonts = /^(?:zh|ja)\b/.test(document.documentElement.lang) && !named.some(isInstalled) ? named.map(name => name.replaceAll('"', "")) : [];

  const pictures = [...document.images].filter(picture => picture.naturalWidth == 0).map(picture => picture.alt || picture.getAttribute("src"));
  document.documentElement.dataset.imprintProbe = JSON.stringify({ characters, fonts, pictures });
});
