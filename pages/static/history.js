// One step of the browser's history for each thing that a person does.
// Streamlit adds a step whenever the server writes the address, which it may do several times for
// one click, or for none. Back would then seem to do nothing.

let hasActed = false;

for (const type of ["pointerdown", "click", "keydown", "input", "drop"]) {
  addEventListener(type, () => (hasActed = true), true);
}
addEventListener("popstate", () => (hasActed = false));

history.pushState = (...step) => {
  if (hasActed) History.prototype.pushState.apply(history, step);
  else history.replaceState(...step);
  hasActed = false;
};
