// Some hosts serve the page at `/noughts` without sending the browser on to `/noughts/`, and the page's own files
// would then be looked for a folder too high. This runs before anything is fetched.

if (!/(\/|\/index|\.html?)$/.test(location.pathname)) {
  const folder = new URL(location.href);
  folder.pathname += "/";
  // Not a navigation, which would never end on a host that takes the slash off again.
  history.replaceState(history.state, "", folder);
}
