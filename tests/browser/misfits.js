// What does not fit on a screen, as a player would see it.

/**
 * Runs in the page, and lists words that are broken or cut off, and parts that are hidden or off the screen.
 * @param {{ mayScroll: boolean }} allowed Whether a screen with a board may be taller than the window.
 * @returns {string[]}
 */
export function misfits({ mayScroll }) {
  const WORD = "[\\p{sc=Latin}\\p{sc=Arabic}]+";
  // Japanese prose may break anywhere, but a label only after a particle.
  const PHRASE = "[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}ー]+?(?:を|から|の|に|で|$)";
  const root = document.documentElement;
  const [board, result] = [document.querySelector(".board"), document.querySelector("dialog.result")];
  const scope = document.querySelector("dialog[open]") ?? document.body;
  const isShown = (element) => element.checkVisibility({ visibilityProperty: true }) && !element.closest(".unseen, .board, legend");
  const overlap = (one, other) => {
    const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
    return Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top) > 2;
  };
  const found = [];

  for (const box of scope.querySelectorAll("button, .button, .card, .choice, .player, .who > *, .task, .about, .status, .sheet, .stack, h1, h2, p")) {
    const isCropped = box.matches("button:not(.slot)") && box.scrollHeight > box.clientHeight + 2;
    if (isShown(box) && (box.scrollWidth > box.clientWidth + 1 || isCropped)) found.push(`cut off: ${box.textContent.slice(0, 40)}`);
  }

  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const text = walker.currentNode;
    const words = text.parentElement.closest("button, .choice") ? new RegExp(`${WORD}|${PHRASE}`, "gu") : new RegExp(WORD, "gu");
    for (const { 0: word, index } of isShown(text.parentElement) ? text.data.matchAll(words) : []) {
      const range = new Range();
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      const [first, ...rest] = range.getClientRects();
      if (rest.some(({ top }) => top > first.top + first.height / 2)) found.push(`broken: ${word}`);
    }
  }

  if (root.scrollWidth > root.clientWidth) found.push("the page scrolls sideways");
  if (board && !mayScroll) {
    if (root.scrollHeight > root.clientHeight) found.push(`the page scrolls by ${root.scrollHeight - root.clientHeight} px`);
    if (result && result.scrollHeight > result.clientHeight + 1) found.push("the result scrolls");
    const covers = [...document.querySelectorAll(".result, .result h2, .status, .controls")].filter(isShown).filter((part) => overlap(part, board));
    found.push(...covers.map((part) => `over the board: ${part.className || part.tagName}`));
  }
  return found;
}
