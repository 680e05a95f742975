// The server draws the chart. This moves its cursor, and asks for another when the terms or the stretch change.
import { fragmentLoader } from "./fragments.js";

const NARROWEST = 10; // sentences
const DRAG_PIXELS = 8;

/** Calls `onMove(index, cause)` for the slider and for clicks, and `onDraw()` for each new chart. */
export function connectChart(form, count, { onMove, onDraw }) {
  const slider = form.elements.s;
  const chips = form.querySelector(".chips");
  const load = fragmentLoader(form.querySelector("[role=status]"));
  let figure = form.querySelector(".chart");
  let terms = JSON.parse(figure.dataset.terms);
  let [first, last] = [Number(slider.min), Number(slider.max)];
  let position = Number(slider.value);

  function query() {
    const pairs = (terms.length ? terms : [""]).map((term) => ["term", term]);
    if (last - first < count - 1) pairs.push(["from", first], ["to", last]);
    return new URLSearchParams(pairs);
  }

  function show(index) {
    position = index;
    if (index < first || index > last) zoom(index - (last - first) / 2, last - first);
    slider.value = index;
    figure.querySelector(".chart-surface").style.setProperty("--cursor", (index - first) / Math.max(last - first, 1));
  }

  async function redraw({ quietly = false } = {}) {
    const drawn = await load(`${form.dataset.chart}?${query()}`);
    if (!drawn) return;
    figure.replaceWith(drawn);
    figure = drawn;
    show(position);
    if (!quietly) onDraw();
  }

  function zoom(from, width) {
    width = Math.min(Math.max(Math.round(width), NARROWEST), count - 1);
    first = Math.min(Math.max(Math.round(from), 0), count - 1 - width);
    last = first + width;
    Object.assign(slider, { min: first, max: last });
    if (position < first || position > last) onMove(first, "chart");
    redraw();
  }

  function choose(term, chosen) {
    const others = terms.filter((other) => other !== term);
    terms = (chosen ? [...others, term] : others).slice(-Number(form.dataset.mostTerms));
    for (const box of chips.querySelectorAll("input")) box.checked = terms.includes(box.value);
    redraw();
  }

  slider.addEventListener("input", () => onMove(Number(slider.value), "slider"));
  chips.addEventListener("change", ({ target }) => choose(target.value, target.checked));

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const typed = form.elements.add.value.trim().toLowerCase().replace(/\s+/g, " ");
    form.elements.add.value = "";
    if (!typed) return;
    if (![...chips.querySelectorAll("input")].some((box) => box.value === typed)) {
      const label = document.createElement("label");
      label.append(Object.assign(document.createElement("input"), { type: "checkbox", name: "term", value: typed }), typed);
      chips.append(label);
    }
    choose(typed, true);
  });

  form.addEventListener("click", (event) => {
    const control = event.target.closest("[data-zoom], [data-from]");
    if (!control) return;
    event.preventDefault();
    const { zoom: factor, from, to } = control.dataset;
    const width = factor ? (last - first) * factor : to - from;
    zoom(factor ? position - width / 2 : Number(from), width);
  });

  // A click on the plot moves there; a drag across it zooms into that stretch.
  form.addEventListener("pointerdown", (down) => {
    const plot = down.target.closest(".chart-surface");
    if (!plot || down.button) return;
    const box = plot.getBoundingClientRect();
    const across = ({ clientX }) => Math.min(Math.max((clientX - box.left) / box.width, 0), 1);
    const stretch = (event) => [across(down), across(event)].sort((a, b) => a - b);
    const brush = ([left, right]) => {
      plot.style.setProperty("--left", left);
      plot.style.setProperty("--right", right);
    };
    const release = () => {
      plot.onpointermove = plot.onpointerup = null;
      brush([0, 0]);
    };
    plot.setPointerCapture(down.pointerId);
    plot.onpointermove = (event) => brush(stretch(event));
    plot.onpointercancel = release;
    plot.onpointerup = (up) => {
      release();
      const [from, to] = stretch(up).map((part) => Math.round(first + part * (last - first)));
      if (Math.abs(up.clientX - down.clientX) < DRAG_PIXELS) onMove(from, "chart");
      else zoom(from, to - from);
    };
  });

  return { show, query, redraw, slider };
}
