// Scroll hints, copy buttons and printing. The page is whole without them.
{
  // Show the hint over a table exactly when the table scrolls.
  const sizes = new ResizeObserver(entries => {
    for (const { target } of entries) {
      const hint = target.previousElementSibling;
      if (!hint?.matches(".hint")) continue;
      hint.classList.toggle("certain", target.scrollWidth > target.clientWidth);
      hint.classList.remove("likely");
    }
  });
  document.querySelectorAll(".scroll").forEach(region => sizes.observe(region));

  const words = /** @type {HTMLElement | null} */ (document.querySelector("[data-copy]"))?.dataset;
  /**
   * @param {HTMLButtonElement} button
   * @param {Element | null} source
   */
  const copies = (button, source) => {
    const label = button.textContent;
    let reset = 0;
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(source?.textContent ?? "");
        button.textContent = button.dataset.copied ?? words?.copied ?? "✓";
      } catch {
        button.textContent = words?.failed ?? "✕";
        if (source) getSelection()?.selectAllChildren(source); // for the reader to copy
      }
      clearTimeout(reset);
      reset = setTimeout(() => { button.textContent = label; }, 3000);
    });
  };
  const cite = /** @type {HTMLButtonElement | null} */ (document.querySelector(".citation button"));
  if (cite) {
    cite.parentElement?.removeAttribute("hidden");
    copies(cite, document.querySelector(".citation p"));
  }
  for (const code of words ? document.querySelectorAll("pre:not(.entry *)") : []) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "copy", textContent: words?.copy, ariaLive: "polite" });
    copies(button, code);
    code.before(button);
  }

  addEventListener("beforeprint", () => document.querySelectorAll(".erratum details, details.changes").forEach(fold => fold.setAttribute("open", "")));
}
