// Keeps a new session's token, and leaves the page at an address that can be loaded again.
// It is no module, so that it runs first: on a slow line, a player reloads long before those do.
{
  const { link, token } = document.currentScript?.dataset ?? {};
  let fragment = "";
  try {
    sessionStorage.setItem(`cutcard:session:${link}`, JSON.stringify(token));
  } catch {
    // A frame that is refused storage still has its address, which no bar shows.
    if (parent !== window) fragment = `#${token}`;
  }
  history.replaceState(history.state, "", `${link}/table${fragment}`);
}
