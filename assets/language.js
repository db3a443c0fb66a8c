// Picks a language. Both the page and the service worker use this, and the build puts LANGUAGES ahead of it.
/* exported preferredLanguage */

/**
 * Nothing, for a tag that is not well formed.
 * @param {string} tag
 */
function localeOf(tag) {
  try {
    return [new Intl.Locale(tag)];
  } catch {
    return [];
  }
}

/**
 * The first that we have of the one chosen in Settings and the browser's. Any region will do, but another script, such
 * as Simplified Chinese for a reader of Traditional, is the last resort.
 * @param {string} [chosen]
 */
function preferredLanguage(chosen = "") {
  const ours = LANGUAGES.map(([code]) => code);
  const listed = [chosen, ...navigator.languages].flatMap(localeOf);
  // Browsers add a bare `zh` after `zh-TW`, which says nothing new about what the player reads.
  const wanted = listed.filter(({ baseName }, place) => !listed.slice(0, place).some(({ language }) => language === baseName));

  /** @type {((locale: Intl.Locale) => string)[]} */
  const waysToCompare = [(locale) => `${locale.language}-${locale.maximize().script}`, (locale) => locale.language];
  for (const describe of waysToCompare) {
    for (const locale of wanted) {
      const alike = ours.filter((code) => describe(new Intl.Locale(code)) === describe(locale));
      if (alike.length > 0) return alike.includes(locale.baseName) ? locale.baseName : alike[0];
    }
  }
  return "en";
}
