(() => {
  const { build, events = "", failed, draft } = document.currentScript?.dataset ?? {};

  // The place on the page and its open folds are kept across a reload, and across error pages in between.
  let leaving = false;
  const place = "imprint-place:" + location.pathname;
  /** Names each fold so that it is known again when the text around it has changed. */
  const folds = () => {
    const counts = new Map();
    return [...document.querySelectorAll("details")].map(fold => {
      const kind = `${fold.closest("[id]")?.id} ${fold.className}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return { fold, name: `${kind} ${counts.get(kind)}` };
    });
  };
  const keepPlace = () => sessionStorage.setItem(place, JSON.stringify({
    top: scrollY, draft, open: Object.fromEntries(folds().map(({ fold, name }) => [name, fold.open])),
  }));
  // It stays stored until the page is there, since another save may reload it sooner.
  if (failed === undefined && place in sessionStorage) {
    const kept = JSON.parse(sessionStorage.getItem(place) ?? "");
    for (const { fold, name } of folds()) fold.open = kept.open[name] ?? fold.open;
    if (draft && !kept.draft) { // the author has begun the next version
      sessionStorage.removeItem(place);
      return location.replace(draft + location.hash);
    }
    // Right after load, the browser returns to its own place, which is the error page's.
    addEventListener("load", () => setTimeout(() => {
      if (leaving) return;
      scrollTo({ top: kept.top, behavior: "instant" });
      sessionStorage.removeItem(place);
    }));
  }
  document.querySelector('[href="#imprint-remarks"]')?.addEventListener("click", () => document.getElementById("imprint-remarks")?.setAttribute("open", ""));

  // The server names its current build on every connection, so a change made
  // while there was none is noticed too. A hidden tab gives its connection
  // up, because a browser allows only six to a server.
  /** @type {EventSource} */
  let source;
  const listen = () => {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(events);
    source.onerror = () => {
      source.close();
      setTimeout(listen, 500);
    };
    source.onmessage = ({ data }) => {
      if (data === build) return;
      source.close();
      leaving = true;
      if (failed === undefined && !(place in sessionStorage)) keepPlace();
      location.reload();
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
})();
