// Picks the player's language. The build puts LANGUAGES ahead of this, and this ahead of boot.js and sw.js.
/* exported preferredLanguage */

/**
 * The first that we have of the one chosen in Settings and the browser's. A regional form falls back to its language.
 * @param {string} [chosen]
 */
function preferredLanguage(chosen = "") {
  const codes = LANGUAGES.map(([code]) => code);
  for (const tag of [chosen, ...navigator.languages]) {
    const found = codes.find((code) => code === tag) ?? codes.find((code) => code.split("-")[0] === tag.split("-")[0]);
    if (found) return found;
  }
  return "en";
}
