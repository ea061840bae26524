// One 404 page serves every language. This puts first the one that the address is in.
for (const door of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".doors > li"))) {
  const home = door.querySelector("a")?.pathname.toLowerCase();
  if (!home || !(location.pathname.toLowerCase() + "/").startsWith(home)) continue;
  door.parentElement?.prepend(door);
  document.title = door.querySelector("h2")?.textContent ?? document.title;
  Object.assign(document.documentElement, { lang: door.lang, dir: door.dir });
  const [publisher, seek] = document.querySelectorAll(".masthead > a"), own = door.querySelectorAll("a");
  publisher?.setAttribute("href", own[0].href);
  seek?.replaceWith(Object.assign(own[1].cloneNode(true), { className: "seek" }));
}
