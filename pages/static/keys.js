// Keys for presenting. Arrows and a clicker's PageUp and PageDown step; Escape leaves the mode.

import "./history.js"; // this module is on every page

const STEPS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const USES_ARROWS = "input:not([type=checkbox]), textarea, select, [role=slider], [role=tab], [role=listbox], canvas";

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

function press(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (document.querySelector("[role=dialog], [role=listbox]")) return;
  if (event.key === "Escape") return button("stop-presenting")?.click();
  const by = STEPS[event.key];
  if (!by || (event.key.startsWith("Arrow") && event.target.matches(USES_ARROWS))) return;
  if (!step(by)) return;
  event.preventDefault();
  event.stopPropagation();
}

export function draw() {
  addEventListener("keydown", press, true); // adding the same listener again does nothing
}
