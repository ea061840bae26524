// What the search page and the filter of rows share.
/* exported fold, listen */

/**
 * Spells a text so that what a reader would take for the same word is equal.
 * @param {string} text
 */
const fold = text => text.normalize("NFKC").toLowerCase().normalize("NFD")
  .replace(/[\u0300-\u036f\u064b-\u065f\u0670]|[\p{Cf}\u0640]/gu, "").normalize("NFC") // accents, Arabic vowels and hamza, and marks of direction
  .replace(/[ٱىةςی’ک]/g, letter => "ايهσي'ك"["ٱىةςی’ک".indexOf(letter)])
  .replace(/[\u0660-\u0669\u06f0-\u06f9]/g, digit => String(digit.charCodeAt(0) % 16))
  .replace(/[ァ-ヶ]/g, kana => String.fromCharCode(kana.charCodeAt(0) - 0x60));

/**
 * Shows the page's search field, and keeps its text in the address as ?q=.
 * @param {(query: string) => number} find shows what a text finds, and returns how many that is, or -1 to say nothing
 * @returns {(query: string) => void} a way to change the text
 */
const listen = find => {
  const field = /** @type {HTMLInputElement} */ (document.querySelector(".finder input"));
  const status = /** @type {HTMLElement} */ (document.querySelector(".finder [role=status]"));
  /** @param {string} query */
  const ask = query => {
    const count = find(query), address = new URL(location.href);
    status.textContent = count < 0 ? "" : (status.dataset.text ?? "").replace("{}", count.toLocaleString(document.documentElement.lang, { numberingSystem: "latn" }));
    address.search = query && String(new URLSearchParams({ q: query }));
    history.replaceState(null, "", address);
  };
  field.closest(".finder")?.removeAttribute("hidden");
  field.addEventListener("input", () => ask(field.value));
  /** @param {string} query */
  const set = query => ask(field.value = query);
  set(new URLSearchParams(location.search).get("q") ?? "");
  return set;
};
