// Single-key shortcuts. Each presses or enters the control that carries it as `data-key`, so all works without them.
const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";
const REMEMBERED = "townvoice-keys-off";

/** `others` maps further keys to functions. */
export function connectKeys(others = {}) {
  const enabled = document.getElementById("keys");
  const show = () => document.body.classList.toggle("keyed", enabled.checked);
  enabled.parentElement.hidden = false;
  enabled.checked = !localStorage.getItem(REMEMBERED);
  enabled.addEventListener("change", () => {
    localStorage.setItem(REMEMBERED, enabled.checked ? "" : "1");
    show();
  });
  show();

  // A second fix, sent while the first is on its way, would be refused as out of date.
  let sending = false;
  document.addEventListener("submit", () => (sending = true));
  addEventListener("pageshow", () => (sending = false));
  addEventListener("focus", () => (sending = false));

  document.addEventListener("keydown", (event) => {
    if (event.target.matches(TYPING)) return leaveOrSave(event);
    if (!enabled.checked || sending || event.ctrlKey || event.metaKey || event.altKey) return;
    const control = [...document.querySelectorAll("[data-key]")].find((each) => each.dataset.key === event.key);
    if (!control && !others[event.key]) return;
    event.preventDefault();
    if (!control) others[event.key]();
    else if (control.matches(TYPING)) enter(control);
    else if (!event.repeat || control.matches("a")) control.click();
  });
}

function enter(field) {
  field.focus();
  if (field.matches("input")) field.select();
}

function leaveOrSave(event) {
  const field = event.target;
  if (event.key === "Escape") field.blur();
  const saves = field.matches("select[data-key]") || (field.matches("textarea") && (event.ctrlKey || event.metaKey));
  if (event.key !== "Enter" || !saves) return;
  event.preventDefault();
  field.form.requestSubmit([...field.form.elements].find((control) => control.name === "fix"));
}

/** Asks before leaving the page in any way but by sending that form, while `changed()` holds. */
export function guardUnsaved(form, changed) {
  let saving = false;
  form.addEventListener("submit", () => (saving = true));
  addEventListener("beforeunload", (event) => !saving && changed() && event.preventDefault());
}
