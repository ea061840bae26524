(() => {
  const { build, events = "", failed } = document.currentScript?.dataset ?? {};

  // The place on the page is kept across a reload, and across error pages in between.
  let leaving = false;
  const place = "imprint-scroll:" + location.pathname;
  // It stays stored until the page is there, since another save may reload it sooner.
  if (failed === undefined && place in sessionStorage) {
    // Right after load, the browser returns to its own place, which is the error page's.
    addEventListener("load", () => setTimeout(() => {
      if (leaving) return;
      scrollTo({ top: Number(sessionStorage.getItem(place)), behavior: "instant" });
      sessionStorage.removeItem(place);
    }));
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
      leaving = true;
      if (failed === undefined && !(place in sessionStorage)) sessionStorage.setItem(place, String(scrollY));
      location.reload();
    };
  };
  document.addEventListener("visibilitychange", listen);
  listen();
})();
