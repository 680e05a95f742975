import { fragmentLoader } from "../web/js/fragments.js";
import { connectPlayer } from "../web/js/player.js";
import { keepDrafts } from "./drafts.js";
import { connectKeys } from "./keys.js";

const WORDS_AT_CARET = /^\s*(\S+\s*){1,4}/;
const LETTER = /[\p{Script=Latin}\p{N}]/u;

const words = document.getElementById("words");
const selected = document.getElementById("selected");
const near = document.getElementById("near");
const player = document.querySelector(".player");

connectPlayer(player);
connectKeys({ l: listen });
keepDrafts([...document.querySelectorAll("#words, #name, .tools select")], selected, words.closest("[data-place]").dataset.place);

const why = document.getElementById("why");
if (why) fragmentLoader(why.querySelector("[role=status]"))(why.querySelector("a").href).then((reasons) => reasons && why.replaceWith(reasons));

function listen() {
  const media = player?.querySelector("audio, video");
  if (!media) player?.querySelector("a[data-link]")?.click();
  else if (media.paused) media.play();
  else media.pause();
}

/** Offers what is selected, widened to whole words, or else the few words after the caret. */
function takeSelection() {
  if (document.activeElement !== words) return; // "select" can arrive after typing has begun elsewhere
  const text = words.value;
  let [start, end] = [words.selectionStart, words.selectionEnd];
  const splitsWord = (at) => LETTER.test(text[at - 1] ?? "") && LETTER.test(text[at] ?? "");
  const caret = start === end;
  while (splitsWord(start)) start -= 1;
  while (splitsWord(end)) end += 1;
  selected.value = (caret ? text.slice(start).match(WORDS_AT_CARET)?.[0] ?? "" : text.slice(start, end)).trim();
  near.value = start;
}

for (const event of ["select", "keyup", "pointerup"]) words.addEventListener(event, takeSelection);
selected.addEventListener("input", () => (near.value = ""));
