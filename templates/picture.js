// Offers each chart as a PNG file, drawn from its SVG file with the reader's own fonts.
for (const button of /** @type {NodeListOf<HTMLButtonElement>} */ (document.querySelectorAll("button[data-picture]"))) {
  const label = button.textContent;
  button.parentElement?.removeAttribute("hidden");
  button.addEventListener("click", async () => {
    try {
      const chart = Object.assign(new Image(), { src: button.dataset.picture });
      await chart.decode();
      const scale = Math.min(2, 16000 / chart.height); // a canvas has a greatest height
      const canvas = Object.assign(document.createElement("canvas"), { width: chart.width * scale, height: chart.height * scale });
      canvas.getContext("2d")?.drawImage(chart, 0, 0, canvas.width, canvas.height);
      const href = URL.createObjectURL(await new Promise((done, fail) => canvas.toBlob(file => file ? done(file) : fail())));
      Object.assign(document.createElement("a"), { href, download: button.dataset.name }).click();
    } catch {
      button.textContent = button.dataset.failed ?? label;
      setTimeout(() => { button.textContent = label; }, 3000);
    }
  });
}
