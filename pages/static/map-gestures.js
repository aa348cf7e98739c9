// Mouse, touch and keys: drag to move, scroll or pinch to zoom, click to pick, Shift to lasso.

const REACH = 14; // pixels within which a point counts as pointed at
const STILL = 4; // pixels that a click may wander

/** The label under a pixel, or else the nearest point within reach. */
function under(map, [x, y]) {
  const covers = (box) => Math.abs(box.x - x) <= box.w / 2 && Math.abs(box.y - y) <= box.h / 2;
  let [found, least] = [null, REACH ** 2];
  for (const i of map.visible) {
    const gap = (map.pixels[2 * i] - x) ** 2 + (map.pixels[2 * i + 1] - y) ** 2;
    if (gap < least) [found, least] = [{ point: i }, gap];
  }
  return map.labels.find(covers) ?? found;
}

function circled(map) {
  const { loop, pixels } = map;
  return map.visible.filter((i) => {
    const [x, y] = [pixels[2 * i], pixels[2 * i + 1]];
    let inside = false;
    for (let at = 0, a = loop.at(-1); at < loop.length; a = loop[at++]) {
      const b = loop[at];
      if (a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1])) inside = !inside;
    }
    return inside;
  });
}

export function listen(map) {
  const { canvas, tip } = map;
  const fingers = new Map();
  const at = (event) => [event.offsetX, event.offsetY];
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  let travelled = 0;

  const hover = (place) => {
    const found = under(map, place);
    canvas.style.cursor = found ? "pointer" : "grab";
    if (map.lassoing) canvas.style.cursor = "crosshair";
    tip.hidden = found?.point === undefined;
    if (tip.hidden) return;
    tip.textContent = map.scene.labels[found.point];
    const left = Math.min(place[0] + 14, map.camera.width - tip.offsetWidth);
    tip.style.translate = `${left}px ${Math.min(place[1] + 14, map.camera.height - tip.offsetHeight)}px`;
  };

  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, at(event));
    travelled = fingers.size > 1 ? Infinity : 0;
    map.loop = fingers.size === 1 && (map.lassoing || event.shiftKey) ? [at(event)] : null;
  };
  canvas.onpointermove = (event) => {
    const [before, now] = [fingers.get(event.pointerId), at(event)];
    if (!before) return hover(now);
    fingers.set(event.pointerId, now);
    travelled += apart(before, now);
    tip.hidden = true;
    if (map.loop) {
      if (apart(map.loop.at(-1), now) > STILL) map.loop.push(now);
      return map.refresh();
    }
    if (travelled <= STILL) return;
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) map.camera.zoom(apart(now, other) / (apart(before, other) || 1), ...other);
    else map.camera.drag(now[0] - before[0], now[1] - before[1]);
    map.moved();
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (!fingers.delete(event.pointerId)) return;
    if (event.type === "pointerup" && travelled <= STILL) map.pick(under(map, at(event)));
    else if (map.loop) map.choose(circled(map));
    map.loop = null;
    map.refresh();
  };
  canvas.onpointerleave = () => (tip.hidden = true);
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    const pace = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.0025;
    map.camera.zoom(Math.exp(-event.deltaY * pace), ...at(event));
    tip.hidden = true;
    map.moved();
  }, { passive: false });
  canvas.onkeydown = ({ key }) => {
    if (key === "+" || key === "=") map.zoomBy(2);
    if (key === "-") map.zoomBy(0.5);
    if (key === "0") map.fly(map.camera.home);
  };
}
