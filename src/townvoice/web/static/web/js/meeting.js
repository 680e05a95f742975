// Keeps the slider, the transcript, the player and the side panels on one sentence.
import { connectChart } from "./chart.js";
import { connectPlayer, timestamp } from "./player.js";
import { connectRelated } from "./related.js";
import { connectTranscript } from "./transcript.js";
import { connectVector } from "./vector.js";

const SETTLE_MS = 180; // the costly followers wait until the position rests
const SCROLLING = { click: "never", scroll: "never", key: "if-needed", player: "if-needed" };

const browser = document.getElementById("browser");
const form = document.getElementById("overview");
const pane = document.getElementById("transcript");
const readout = document.getElementById("position");
const curvesLater = "curvesLater" in browser.dataset; // a very long meeting arrives without them
let position = Number(form.elements.s.value);
let settling = null;
let seekPending = false;

browser.classList.add("scripted");
const transcript = connectTranscript(pane, move);
const showVector = connectVector(document.getElementById("vector"), curvesLater ? null : position);
const showRelated = connectRelated(document.getElementById("related"));
const seek = connectPlayer(document.querySelector(".player"), (seconds) => {
  const start = transcript.start(position);
  // The echo of our own seek must not move on to a sentence that starts at the same second.
  if (!seekPending && start !== null && Math.abs(seconds - start) > 0.25) move(transcript.indexAt(seconds), "player");
});
const chart = connectChart(form, transcript.count, { onMove: move, onDraw: remember });

function move(index, cause) {
  index = Math.min(Math.max(index, 0), transcript.count - 1);
  if (index === position && !["click", "link", "load"].includes(cause)) return;
  position = index;
  const start = transcript.start(index);
  readout.textContent = start === null ? `Sentence ${index + 1}` : timestamp(start);
  chart.slider.ariaValueText = `${readout.textContent}: ${transcript.text(index)}`;
  transcript.show(index, { scroll: SCROLLING[cause] });
  chart.show(index);
  seekPending = start !== null && cause !== "player" && cause !== "load";
  clearTimeout(settling);
  settling = setTimeout(settle, cause === "click" || cause === "load" ? 0 : SETTLE_MS, cause);
}

function settle(cause) {
  const start = transcript.start(position);
  if (seekPending) seek(start);
  seekPending = false;
  showVector(position);
  showRelated(position);
  if (cause !== "load") remember();
  const detail = { index: position, start, text: transcript.text(position), cause };
  document.dispatchEvent(new CustomEvent("townvoice:sentence", { detail }));
}

/** The address bar always holds a link to what is on screen. */
function remember() {
  history.replaceState(null, "", `?s=${position}&${chart.query()}`);
}

// A link to a sentence, from the recap or a side panel, moves there without a reload.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[data-sentence]");
  if (!link || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (!browser.contains(link)) history.pushState(null, "", link.search); // so that Back returns to the recap
  move(Number(link.dataset.sentence), "link");
  showTranscript();
  pane.focus({ preventScroll: true });
});

/** Brings the chart and the transcript on screen or, where both do not fit, the transcript. */
function showTranscript() {
  browser.scrollIntoView();
  if (pane.getBoundingClientRect().bottom > innerHeight + 1) pane.scrollIntoView({ block: "end" });
}

move(position, "load");
if (curvesLater) chart.redraw({ quietly: true });
// After Back or a reload, the browser returns to where the reader was.
const [arrival] = performance.getEntriesByType("navigation");
if ("placed" in browser.dataset && arrival?.type === "navigate" && /^(#s\d+)?$/.test(location.hash)) {
  showTranscript();
  // The browser's own jump to the sentence comes later, and would scroll the chart out of sight.
  if (location.hash) addEventListener("load", showTranscript);
}
