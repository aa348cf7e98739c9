// Keys for presenting. Arrows and a clicker's PageUp and PageDown step, P plays, and Escape leaves the mode.

import "./history.js"; // this module is on every page

const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const USES_ARROWS = "input:not([type=checkbox]), textarea, select, [role=slider], [role=tab], [role=listbox], canvas";
const TYPED_IN = "textarea, input:is([type=text], [type=number]):not([role=combobox])";
const PREDICTION = ".st-key-lesson-question input";
const MANY_LINES = "One to a line"; // the placeholder of a box in which Enter begins a line

const button = (key) => document.querySelector(`.st-key-${key} button`);

/** The player has first refusal, then a lesson's buttons, then the tabs of a presented page. */
function step(by) {
  if (!dispatchEvent(new CustomEvent("lx-step", { detail: by, cancelable: true }))) return true;
  const tabs = button("stop-presenting") ? [...document.querySelectorAll("[role=tab]")] : [];
  const open = tabs.findIndex((tab) => tab.ariaSelected === "true");
  const target = button(by > 0 ? "lesson-next" : "lesson-back") ?? tabs[open + by];
  target?.click();
  return Boolean(target);
}

/** An edit ends with Enter, and the arrows then step again. */
function endsEdit({ key, target, ctrlKey, metaKey, shiftKey }) {
  if (key !== "Enter" || shiftKey || !target.matches(TYPED_IN)) return false;
  if (!target.closest(".st-key-lesson-inputs")) return false;
  return ctrlKey || metaKey || target.placeholder !== MANY_LINES;
}

function press(event) {
  const { key, target } = event;
  if (event.isComposing) return;
  if (endsEdit(event)) {
    event.preventDefault();
    return target.blur();
  }
  if (key === "Enter" && target.matches(PREDICTION) && target.value.trim()) {
    target.blur(); // which sends the text, ahead of the press
    return setTimeout(() => button("lesson-next").click());
  }
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (document.querySelector("[role=listbox]")) return;
  const dialog = document.querySelector("[role=dialog]");
  // A button that removes itself drops the focus out of its dialog, which then hears no key.
  if (dialog && key === "Escape" && target === document.body) return dialog.querySelector("[aria-label=Close]")?.click();
  if (dialog && !(key in STEPS && dialog.querySelector(".st-key-lesson-inputs"))) return;
  if (key === "Escape" && target.matches(TYPED_IN)) return target.blur();
  if (key === "Escape") return button("stop-presenting")?.click();
  if (key === "p" && !target.matches("input, textarea, select")) return dispatchEvent(new Event("lx-play"));
  const by = STEPS[key];
  if (!by || (key.startsWith("Arrow") && usesArrows(target))) return;
  if (target.matches(TYPED_IN)) target.blur();
  if (!step(by)) return;
  event.preventDefault();
  event.stopPropagation();
}

/** In a lesson, a list that has been chosen from keeps the focus but has no use for arrows. */
function usesArrows(target) {
  return target.matches(USES_ARROWS) && !target.matches(".st-key-lesson-inputs [role=combobox]");
}

/** Nor has a lesson's slider, or the player's, once the mouse has let go of it. */
function release() {
  const slider = ":is(.st-key-lesson-inputs, .lx-player) :is([role=slider], [type=range])";
  if (document.activeElement.matches(slider)) setTimeout(() => document.activeElement.blur());
}

export function draw() {
  addEventListener("keydown", press, true); // adding the same listener again does nothing
  addEventListener("pointerup", release, true);
}
