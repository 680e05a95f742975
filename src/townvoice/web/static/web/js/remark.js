// Copies a remark, or just the words that the reader has selected in it, with a citation.

import { connectPlayer, timestamp } from "./player.js";

connectPlayer(document.querySelector(".player"));

const button = document.getElementById("copy");
const citation = document.getElementById("citation");
const status = document.getElementById("copied");
const quote = document.querySelector(".quote");
const text = quote.textContent;
const wholeLabel = button.textContent;
const wordSeconds = citation.dataset.seconds.split(" ").filter(Boolean).map(Number);

const countWords = (words) => words.split(/\s+/).filter(Boolean).length;
const hasSelection = () => getSelection().toString().trim() !== "";

/** Returns how many characters of the quote come before a place in the page. */
function offsetInQuote(node, offset) {
  const range = document.createRange();
  range.selectNodeContents(quote);
  const side = range.comparePoint(node, offset);
  if (side !== 0) return side < 0 ? 0 : text.length;
  range.setEnd(node, offset);
  return range.toString().length;
}

/** Returns the selected parts of the quote as { start, end }. Firefox lets a reader select several. */
function selectedParts() {
  const selection = getSelection();
  return Array.from({ length: selection.rangeCount }, (_, at) => {
    const range = selection.getRangeAt(at);
    const first = offsetInQuote(range.startContainer, range.startOffset);
    const words = text.slice(first, offsetInQuote(range.endContainer, range.endOffset));
    return { start: first + words.search(/\S|$/), end: first + words.trimEnd().length };
  }).filter(({ start, end }) => start < end);
}

/** Returns the parts with each cut marked. A cut inside a word has no space beside it: "[…]safe". */
function withCuts(parts) {
  const marked = parts.map(({ start, end }) => {
    const before = start === 0 ? "" : /[\p{L}\p{N}]/u.test(text[start - 1]) ? "[…]" : "[…] ";
    const after = end === text.length ? "" : /[\p{L}\p{N}]/u.test(text[end]) ? "[…]" : " […]";
    return before + text.slice(start, end) + after;
  });
  return marked.join(" ").replace(/\[…\](?: \[…\])+/g, "[…]");
}

/** Returns the citation of a quote that begins at this character. */
function citationFrom(start) {
  const second = wordSeconds[countWords(text.slice(0, start + 1)) - 1];
  if (start === 0 || second === undefined) return citation.textContent.trim();
  return citation.dataset.partial.replace("{time}", timestamp(second)).replace("{second}", second);
}

async function copy() {
  const parts = hasSelection() ? selectedParts() : [{ start: 0, end: text.length }];
  if (!parts.length) return "Nothing was copied: the selection is outside the quote. Clear it to copy the whole remark.";
  const count = parts.reduce((sum, { start, end }) => sum + countWords(text.slice(start, end)), 0);
  const copied = hasSelection() ? `${count} selected word${count === 1 ? "" : "s"}` : "the whole remark";
  try {
    await navigator.clipboard.writeText(`“${withCuts(parts)}”\n— ${citationFrom(parts[0].start)}`);
    return `Copied ${copied}, with the citation.`;
  } catch {
    return "The browser did not allow copying. Select the quote and its citation by hand.";
  }
}

button.hidden = false;
button.addEventListener("mousedown", (event) => event.preventDefault()); // keeps the selection
button.addEventListener("click", async () => (status.textContent = await copy()));
document.addEventListener("selectionchange", () => {
  button.textContent = selectedParts().length ? "Copy selection with citation" : wholeLabel;
});
