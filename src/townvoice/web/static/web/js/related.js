import { fragmentLoader } from "./fragments.js";

/** Returns a function that loads the passages related to a sentence and shows them as tabs. */
export function connectRelated(root) {
  const load = fragmentLoader(root.querySelector("[role=status]"));
  let [shown, wanted] = [null, null];

  async function show(index) {
    wanted = index;
    if (index === shown) return;
    const passages = await load(`${root.dataset.url}?s=${index}`);
    // Someone who is among the tabs keeps them, even as the recording plays on.
    if (!passages || index !== wanted || root.contains(document.activeElement)) return;
    shown = index;
    makeTabs(passages);
    root.querySelector(".passages").replaceWith(passages);
  }

  root.addEventListener("focusout", ({ relatedTarget }) => root.contains(relatedTarget) || show(wanted));
  return show;
}

function makeTabs(passages) {
  const panels = [...passages.querySelectorAll(".passage")];
  if (panels.length < 2) return;
  const list = Object.assign(document.createElement("div"), { className: "tabs", role: "tablist", ariaLabel: "Related passages" });
  const tabs = panels.map((panel, at) => {
    const tab = Object.assign(document.createElement("button"), {
      type: "button", role: "tab", id: `${panel.id}-tab`, textContent: at + 1, title: panel.dataset.source,
      ariaLabel: `${at + 1}: ${panel.dataset.source}`, onclick: () => select(at),
    });
    tab.setAttribute("aria-controls", panel.id);
    panel.setAttribute("aria-labelledby", tab.id);
    panel.role = "tabpanel";
    return tab;
  });

  function select(chosen) {
    tabs.forEach((tab, at) => {
      tab.ariaSelected = at === chosen;
      tab.tabIndex = at === chosen ? 0 : -1;
      panels[at].hidden = at !== chosen;
    });
  }

  list.addEventListener("keydown", (event) => {
    const at = tabs.indexOf(event.target);
    const next = { ArrowRight: at + 1, ArrowLeft: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    const tab = tabs.at(next % tabs.length);
    tab.click();
    tab.focus();
  });

  list.append(...tabs);
  passages.prepend(list);
  select(0);
}
