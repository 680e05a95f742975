// Keeps the list of followed sources current while any of them is being synced.
import { fragmentLoader } from "../web/js/fragments.js";

const EVERY_MS = 3000;
const root = document.getElementById("sources");
const load = fragmentLoader(document.getElementById("connection"));

async function check() {
  const fresh = await load(root.dataset.url);
  if (fresh && !fresh.dataset.busy) return; // signed out meanwhile
  // Replacing the list would take the keyboard's place in it away.
  if (fresh && !root.contains(document.activeElement)) root.replaceChildren(fresh);
  wait();
}

function wait() {
  if (root.firstElementChild.dataset.busy === "yes") setTimeout(check, EVERY_MS);
}

wait();
