const READING_LINE = 0.3; // how far down the pane the current sentence is kept
const TITLE_PIXELS = 36; // the item's title stays at the top of the pane

/** The first index in [0, count) for which `test` holds, given that it holds from there on. */
function firstWhere(count, test) {
  let [low, high] = [0, count];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** Calls `onMove(index, cause)` when the reader clicks a sentence, steps by key or scrolls away. */
export function connectTranscript(pane, onMove) {
  const sentences = [...pane.querySelectorAll(".s")];
  const starts = sentences.map((sentence) => Number(sentence.dataset.t ?? NaN));
  const indexOf = (sentence) => Number(sentence.id.slice(1));
  let current = Math.max(sentences.findIndex((sentence) => sentence.classList.contains("current")), 0);
  let scrolledTo = null; // where `show` has just scrolled, until the pane reports it
  let followsScroll = false; // the current sentence was reached by scrolling

  const inView = (index) => {
    const box = sentences[index].getBoundingClientRect();
    const view = pane.getBoundingClientRect();
    return box.bottom > view.top + TITLE_PIXELS + 12 && box.top < view.bottom - 36;
  };

  // The arrow keys do the job of these links, which would otherwise be hundreds of tab stops.
  for (const link of pane.querySelectorAll("a.when")) link.tabIndex = -1;

  pane.addEventListener("click", (event) => {
    const sentence = event.target.closest("a.when")?.closest(".turn").querySelector(".s") ?? event.target.closest(".s");
    if (!sentence || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    onMove(indexOf(sentence), "click");
  });

  pane.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1, Home: -Infinity, End: Infinity }[event.key];
    if (!step || event.altKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    onMove(current + step, "key");
  });

  pane.addEventListener("scroll", () => {
    const ours = pane.scrollTop === scrolledTo;
    scrolledTo = null;
    const atTop = pane.scrollTop <= 0;
    if (ours || (inView(current) && !(atTop && followsScroll))) return;
    const view = pane.getBoundingClientRect();
    const line = view.top + view.height * READING_LINE;
    onMove(atTop ? 0 : firstWhere(sentences.length, (at) => sentences[at].getBoundingClientRect().bottom > line), "scroll");
    followsScroll = true;
  });

  return {
    count: sentences.length,
    start: (index) => (Number.isNaN(starts[index]) ? null : starts[index]),
    text: (index) => sentences[index].textContent,
    indexAt: (seconds) => Math.max(firstWhere(starts.length, (at) => starts[at] > seconds) - 1, 0),
    show(index, { scroll }) {
      sentences[current].classList.remove("current");
      sentences[index].classList.add("current");
      current = index;
      followsScroll = false;
      if (scroll === "never" || (scroll === "if-needed" && inView(index))) return;
      const offset = sentences[index].getBoundingClientRect().top - pane.getBoundingClientRect().top;
      const from = pane.scrollTop;
      pane.scrollTop += offset - pane.clientHeight * READING_LINE;
      if (pane.scrollTop !== from) scrolledTo = pane.scrollTop;
    },
  };
}
