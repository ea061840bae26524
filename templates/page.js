// Conveniences only: the page is whole without them.

// Show the hint over a table exactly when the table scrolls.
const sizes = new ResizeObserver(entries => {
  for (const { target } of entries) {
    target.previousElementSibling?.classList.toggle("certain", target.scrollWidth > target.clientWidth);
    target.previousElementSibling?.classList.remove("likely");
  }
});
document.querySelectorAll(".scroll").forEach(region => sizes.observe(region));

const copy = document.querySelector(".citation button");
if (copy && navigator.clipboard) {
  copy.parentElement.hidden = false;
  copy.addEventListener("click", async () => {
    await navigator.clipboard.writeText(document.querySelector(".citation p").textContent);
    copy.textContent = copy.dataset.copied;
  });
}

addEventListener("beforeprint", () => document.querySelectorAll(".erratum details").forEach(d => { d.open = true; }));
