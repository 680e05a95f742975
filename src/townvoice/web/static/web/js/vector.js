import { fragmentLoader } from "./fragments.js";

/** Returns a function that shows the topic vector at a sentence. The page arrives with that of `shown`. */
export function connectVector(root, shown) {
  const load = fragmentLoader(root.querySelector("[role=status]"));
  return async (index) => {
    if (index === shown) return;
    shown = null;
    const drawn = await load(`${root.dataset.url}?s=${index}`);
    if (!drawn) return;
    root.querySelector(".turning").replaceWith(drawn);
    shown = index;
  };
}
