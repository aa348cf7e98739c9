// The panel's end of a map: it lists rows, tells the map what to mark, and reports clicks.
// It is a component of its own so that a click reruns the panel alone, and the map is not sent again.

const channels = new Map();

export const styled = new Promise((onload) => {
  const href = new URL("map.css", import.meta.url);
  document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload }));
});

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** What a map and its panel share. Either may be drawn first. */
export function channel(name) {
  if (!channels.has(name)) channels.set(name, {});
  return channels.get(name);
}

const NAME_BOX = ".st-key-cluster-name input";
const DOWNLOADS = "[class*=st-key-downloads-] button, .lx-map-saves button";
const PATIENCE = 15000; // milliseconds
let savedName = null;
let replaying = false;

/** Whether the server has yet to draw the page with the name that was typed. */
function namePending() {
  const box = document.querySelector(NAME_BOX);
  if (!box || savedName === null) return false;
  return box.value !== savedName || !document.querySelector("[data-test-script-state=notRunning]");
}

/** Until a new pick is drawn, the box is still the last cluster's, and must not take its name. */
function lockName(locked) {
  const box = document.querySelector(NAME_BOX);
  if (box) box.readOnly = locked;
}

// Leaving the box sends the name, so a download that is pressed just then waits for it to be saved.
document.addEventListener("click", async (event) => {
  const button = event.target.closest?.(DOWNLOADS);
  if (!button || replaying || !namePending()) return;
  event.stopPropagation();
  document.querySelector(NAME_BOX).blur();
  const key = [...(button.closest("[class*=st-key-]")?.classList ?? [])].find((name) => name.startsWith("st-key-"));
  const deadline = performance.now() + PATIENCE;
  for (let calm = 0; calm < 3 && performance.now() < deadline; calm = namePending() ? 0 : calm + 1) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  const twins = document.querySelector(`.${CSS.escape(key)}`)?.querySelectorAll("button") ?? [];
  replaying = true;
  [...twins].find((twin) => twin.textContent === button.textContent)?.click();
  replaying = false;
}, true);

export async function draw({ data, parentElement, setTriggerValue }) {
  await styled;
  const link = channel(data.name);
  const send = (pick, marks = data.marks) => {
    lockName(pick.cluster !== data.cluster);
    setTriggerValue("pick", { pick, marks });
  };
  lockName(false);
  Object.assign(link, { send, focus: data.focus });
  savedName = data.clusterName;
  const line = ({ pick, text, value, bar, faint }) =>
    element("button", { onclick: () => send(pick), title: text, style: `--bar: ${100 * bar}%; opacity: ${faint ? 0.6 : 1}` },
      element("span", { dir: "auto" }, text), element("small", {}, value));
  parentElement.querySelector(".lx-map-list")?.remove();
  parentElement.append(element("div", { className: "lx-map-list" }, ...data.lines.map(line)));
  if (link.map?.scene) link.map.attend();
  return () => {
    if (link.send === send) Object.assign(link, { send: null, focus: null });
  };
}
