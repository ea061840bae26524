(() => {
  const { build, events = "", failed } = document.currentScript?.dataset ?? {};

  // The place on the page is kept across a reload, and across error pages in between.
  const place = "imprint-scroll:" + location.pathname;
  if (failed === undefined && place in sessionStorage) {
    const top = Number(sessionStorage.getItem(place));
    sessionStorage.removeItem(place);
    // Right after load, the browser returns to its own place, which is the error page's.
    addEventListener("load", () => setTimeout(() => scrollTo({ top, behavior: "instant" })));
  }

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
      if (failed === undefined) sessionStorage.setItem(place, String(scrollY));
      location.reload();
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
})();
