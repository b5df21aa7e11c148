// Run before anything else on each page, by watched_casino.py.
{
  const route = document.currentScript.src;
  const report = (fault) => {
    // Synchronous, so the test has heard before the page answers its next command.
    const request = new XMLHttpRequest();
    request.open("POST", route, false);
    request.send(`${location.pathname}: ${fault}`);
  };
  addEventListener("error", (it) => report(it.message ?? `cannot load ${it.target.outerHTML}`), true);
  addEventListener("unhandledrejection", (it) => report(it.reason));
  addEventListener("securitypolicyviolation", (it) => report(`against ${it.effectiveDirective}`));

  try {
    localStorage["cutcard:settings"] ??= '{"turbo": true}';
  } catch {} // A frame may be refused storage. It then deals at the usual speed.
}
