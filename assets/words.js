// Runs inline ahead of boot.js: fetches the player's catalogue, and puts the page's own few words into its language.
/* exported loadMoreWords, loadWords, parsed, root */
/* global preferredLanguage */

/** @typedef {{ language: string, direction: string, messages: string, shell: string[] }} Catalogue */

const root = document.documentElement;
/** @type {Promise<unknown>} */
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** Each text and attribute of the page as it was built, with its place among the words in SHELL. */
const shell = parsed.then(() => {
  const failure = /** @type {HTMLTemplateElement} */ (document.querySelector("#failure"));
  const elements = [...document.querySelectorAll("title, meta, body *"), ...failure.content.querySelectorAll("*")];
  const nodes = elements.flatMap((element) => [...element.childNodes, ...element.attributes]);
  const places = nodes.map((node) => ({ node, index: SHELL.indexOf(node.nodeValue ?? "") }));
  const title = document.querySelector("title")?.firstChild;
  if (title && root.dataset.words === "awaited") title.nodeValue = "Noughts";
  return places.filter(({ index }) => index >= 0);
});

let messages = "";
let moreMessages = "";
/** @type {Intl.PluralRules | undefined} */
let plurals;
// The boards are numbered in Latin digits, so all numbers are.
const locale = () => `${root.lang}-u-ca-gregory-nu-latn`;

/** @param {string} some @param {string} others Each has a line for every message, which is empty if the other holds it. */
function together(some, others) {
  const rest = others.split("\n");
  return some.split("\n").map((line, number) => line || (rest[number] ?? "")).join("\n");
}

/** @param {string} name */
const fetchWords = async (name) => (await fetch(`${root.dataset.code}/${name}.json`)).json();

// What src/platform/words.rs calls.
Object.assign(window, {
  words: {
    messages: () => together(messages, moreMessages),
    languages: () => LANGUAGES.flat(),
    // Even a language with no plurals may word a count of one differently.
    pluralForm: (/** @type {string} */ count) => (count === "1" ? "one" : (plurals ??= new Intl.PluralRules(locale())).select(Number(count))),
    written: (/** @type {string} */ count) => Number(count).toLocaleString(locale()),
    date: (/** @type {number} */ seconds, /** @type {string} */ style) => new Date(seconds * 1000).toLocaleDateString(locale(), JSON.parse(style)),
  },
});

/**
 * Puts the page into a language. Offline, a page that has none yet takes any that is kept.
 * @param {string} wanted
 */
async function loadWords(wanted) {
  /** @type {Catalogue} */
  const catalogue = await fetchWords(`words-${wanted}`);
  const more = root.dataset.more ? await fetchWords(`more-${catalogue.language}`) : "";
  const places = await shell;
  if (messages && catalogue.language !== wanted) throw new Error(`${wanted} is not kept for use offline`);
  // The player may have chosen again meanwhile.
  if (messages && wanted !== preferredLanguage(root.dataset.language)) return;
  for (const { node, index } of places) node.nodeValue = catalogue.shell[index];
  [messages, plurals, root.lang, root.dir] = [catalogue.messages, undefined, catalogue.language, catalogue.direction];
  moreMessages = more;
  delete root.dataset.words;
}

/** Adds the words of the deferred screens. */
async function loadMoreWords() {
  const language = root.lang;
  const more = await fetchWords(`more-${language}`);
  if (language === root.lang) moreMessages = more;
}
