// Makes the card's text smaller until it fits.
{
  const main = /** @type {HTMLElement} */ (document.querySelector("main"));
  for (let size = 32; size > 8 && (main.scrollHeight > main.clientHeight || main.scrollWidth > main.clientWidth); size--) main.style.fontSize = size + "px";
}
