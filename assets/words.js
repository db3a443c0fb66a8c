// Fetches catalogues, and puts the words that the page holds of its own into their language.
// It decides nothing: boot.js asks for the first language, and from then on src/platform/words.rs owns the choice.
/* exported codeUrl, parsed, root, showFirstWords, words */
/* global preferredLanguage */

/** @typedef {{ language: string, direction: string, messages: string, shell: string[] }} Catalogue */

const WORDS_PATIENCE_MS = 4000;

const root = document.documentElement;
/** @type {Promise<unknown>} */
const parsed = new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));

/** @param {string} name A file in the folder of this version's code. */
const codeUrl = (name) => new URL(`${root.dataset.code}/${name}`, location.href).href;

/**
 * Each text and attribute of the page as it was built, with its place among the words in SHELL.
 * @type {{ node: Node, index: number }[]}
 */
let places = [];
/** @type {Map<string, Catalogue>} */
const catalogues = new Map();
let messages = "";
/** @type {Intl.PluralRules} */
let plurals;

// The boards are numbered in Latin digits, so all numbers are.
const locale = () => `${root.lang}-u-ca-gregory-nu-latn`;

function findPlaces() {
  const templated = [...document.querySelectorAll("template")].flatMap(({ content }) => [...content.querySelectorAll("*")]);
  const elements = [...document.querySelectorAll("title, meta, body *"), ...templated];
  const nodes = elements.flatMap((element) => [...element.childNodes, ...element.attributes]);
  return nodes.map((node) => ({ node, index: SHELL.indexOf(node.nodeValue ?? "") })).filter(({ index }) => index >= 0);
}

/**
 * Offline, the service worker answers with another language if it lacks this one.
 * @param {string} language
 * @returns {Promise<Catalogue>}
 */
async function download(language) {
  const catalogue = catalogues.get(language) ?? (await (await fetch(codeUrl(`words-${language}.json`))).json());
  catalogues.set(catalogue.language, catalogue);
  return catalogue;
}

/**
 * Nothing, if the download fails or stalls.
 * @param {string} language
 * @returns {Promise<Catalogue | undefined>}
 */
function downloadSoon(language) {
  const stalled = new Promise((resolve) => setTimeout(resolve, WORDS_PATIENCE_MS));
  return Promise.race([download(language).catch(() => undefined), stalled]);
}

/** @param {Catalogue} catalogue */
function showCatalogue(catalogue) {
  // Setting them again would restyle the whole page.
  if (catalogue.language !== root.lang) {
    for (const { node, index } of places) node.nodeValue = catalogue.shell[index];
    root.lang = catalogue.language;
    root.dir = catalogue.direction;
  }
  messages = catalogue.messages;
  // Slow to make, so it is made while the wasm is still on its way.
  plurals = new Intl.PluralRules(locale());
  tellWorker("language", root.lang);
}

/**
 * Leaves what assets/notifications.js needs where it can read it.
 * @param {string} name
 * @param {string} text
 */
function tellWorker(name, text) {
  if (globalThis.Notification?.permission !== "granted") return;
  globalThis.caches?.open("noughts-notifications").then((cache) => cache.put(name, new Response(text))).catch(() => {});
}

/**
 * The page is written in English, so in any other language it stays blank until its words come, or are given up on.
 * @param {string} chosen
 */
async function showFirstWords(chosen) {
  const language = preferredLanguage(chosen);
  const isTranslated = language !== "en";
  if (isTranslated) root.dataset.words = "awaited";
  const wanted = downloadSoon(language);
  await parsed;
  places = findPlaces();
  const title = document.querySelector("title")?.firstChild;
  if (title && isTranslated) title.nodeValue = "Noughts";
  const catalogue = await wanted;
  delete root.dataset.words;
  showCatalogue(catalogue ?? (await download("en")));
}

/** What src/platform/ imports. A choice is a language's code, or empty for the browser's. */
const words = {
  /** @param {string} chosen */
  async fetch(chosen) {
    const language = preferredLanguage(chosen);
    return (await downloadSoon(language))?.language === language;
  },
  /** @param {string} chosen */
  show(chosen) {
    const catalogue = catalogues.get(preferredLanguage(chosen));
    if (!catalogue || catalogue.language === root.lang) return false;
    showCatalogue(catalogue);
    return true;
  },
  tellWorker,
  messages: () => messages,
  languages: () => LANGUAGES.flat(),
  // Even a language with no plurals may word a count of one differently.
  pluralForm: (/** @type {string} */ count) => (count === "1" ? "one" : plurals.select(Number(count))),
  // Only thousands differ between our languages, and Intl is slow to start.
  written: (/** @type {string} */ count) => (count.length < 4 ? count : Number(count).toLocaleString(locale())),
  date: (/** @type {number} */ seconds, /** @type {string} */ style) => new Date(seconds * 1000).toLocaleDateString(locale(), JSON.parse(style)),
};
