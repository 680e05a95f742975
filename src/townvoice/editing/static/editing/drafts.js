// Each field is saved by its own form, which loads the page anew. What was typed in the others comes back.
const KEY = `townvoice-drafts:${location.pathname}`;

const savedValue = (field) => (field.matches("select") ? ([...field.options].find((option) => option.defaultSelected) ?? field.options[0]).value : field.defaultValue);

/** `place` names the turn. `scratch` is a field with nothing to save, which its own form uses up. */
export function keepDrafts(fields, scratch, place) {
  const drafts = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  for (const field of [...fields, scratch]) {
    const draft = drafts[place]?.[field.id];
    if (draft && draft.saved === savedValue(field)) field.value = draft.typed;
  }
  delete drafts[place];
  sessionStorage.setItem(KEY, JSON.stringify(drafts));

  const unsaved = (list) => list.filter((field) => field.value !== savedValue(field));
  let kept = false;
  document.addEventListener("submit", ({ target, submitter }) => {
    const typed = unsaved(target === scratch.form ? fields : [...fields, scratch]);
    drafts[place] = Object.fromEntries(typed.map((field) => [field.id, { saved: savedValue(field), typed: field.value }]));
    sessionStorage.setItem(KEY, JSON.stringify(drafts));
    // Verifying moves on, and vouches for the words as they are saved.
    kept = target.method === "post" && submitter?.value !== "verify";
  });
  addEventListener("beforeunload", (event) => !kept && unsaved(fields).length && event.preventDefault());
}
