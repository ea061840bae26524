// The refresh alone would lose the part of the address after #.
location.replace(/** @type {HTMLAnchorElement} */ (document.getElementById("target")).href + location.hash);
