import js from "@eslint/js";
import globals from "globals";

// Run from the project's root, so that it covers assets/ too.
export default [
  js.configs.recommended,
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  { files: ["assets/**"], languageOptions: { sourceType: "script" } },
  { files: ["assets/{address,boot,language,updates,words}.js"], languageOptions: { globals: { ...globals.browser, LANGUAGES: "readonly", SHELL: "readonly" } } },
  { files: ["assets/thinker.js"], languageOptions: { globals: { ...globals.worker, wasm_bindgen: "readonly" } } },
  { files: ["assets/sw.js"], languageOptions: { globals: { ...globals.serviceworker, CATALOGUES: "readonly", FILES: "readonly", VERSION: "readonly" } } },
  { files: ["assets/notifications.js"], languageOptions: { globals: { ...globals.serviceworker, NOTIFICATION_WORDS: "readonly" } } },
];
