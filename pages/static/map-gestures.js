// Mouse, touch and keys: drag to move, scroll or pinch to zoom, click to pick, Shift to lasso.

const REACH = 14; // pixels within which a point counts as pointed at
const STILL = 4; // pixels that a click may wander

/** The label under a pixel, or else the nearest point within reach. */
function under(map, [x, y]) {
  const covers = (box) => Math.abs(box.x - x) <= box.w / 2 && Math.abs(box.y - y) <= box.h / 2;
  const { visible, pixels } = map;
  let nearest = -1;
  let least = REACH ** 2;
  for (let at = 0; at < visible.length; at++) {
    const i = visible[at];
    const gap = (pixels[2 * i] - x) ** 2 + (pixels[2 * i + 1] - y) ** 2;
    if (gap < least) {
      nearest = i;
      least = gap;
    }
  }
  return map.labels.find(covers) ?? (nearest < 0 ? null : { point: nearest });
}

/** Each line of pixels keeps the few edges of the loop that reach it, and a point tries only those. */
function circled({ loop, pixels, visible, camera }) {
  const edges = loop.map((corner, at) => [loop.at(at - 1), corner]);
  const reaches = ([a, b], line) => Math.min(a[1], b[1]) < line + 1 && Math.max(a[1], b[1]) >= line;
  const lines = Array.from({ length: camera.height }, (_, line) => edges.filter((edge) => reaches(edge, line)));
  const isInside = (i) => {
    const x = pixels[2 * i];
    const y = pixels[2 * i + 1];
    let inside = false;
    for (const edge of lines[Math.floor(y)]) {
      const a = edge[0];
      const b = edge[1];
      if (a[1] > y !== b[1] > y && x < a[0] + ((b[0] - a[0]) * (y - a[1])) / (b[1] - a[1])) inside = !inside;
    }
    return inside;
  };
  return Array.from(visible.filter(isInside));
}

export function listen(map) {
  const { canvas, tip } = map;
  const fingers = new Map();
  const at = (event) => [event.offsetX, event.offsetY];
  const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
  let travelled = 0;
  let resting = null; // where the pointer hovers

  const hover = (place) => {
    const found = under(map, place);
    canvas.style.cursor = found ? "pointer" : "grab";
    if (map.lassoing) canvas.style.cursor = "crosshair";
    resting = place;
    const text = found?.point === undefined ? undefined : map.labelOf(found.point);
    tip.hidden = text === undefined;
    if (tip.hidden) return;
    tip.textContent = text;
    const left = Math.min(place[0] + 14, map.camera.width - tip.offsetWidth);
    tip.style.translate = `${left}px ${Math.min(place[1] + 14, map.camera.height - tip.offsetHeight)}px`;
  };

  const leave = () => {
    resting = null;
    tip.hidden = true;
  };
  map.hoverAgain = () => resting && hover(resting);

  canvas.onpointerdown = (event) => {
    if (event.button || !map.scene) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, at(event));
    travelled = fingers.size > 1 ? Infinity : 0;
    map.loop = fingers.size === 1 && (map.lassoing || event.shiftKey) ? [at(event)] : null;
  };
  canvas.onpointermove = (event) => {
    const [before, now] = [fingers.get(event.pointerId), at(event)];
    if (!before) return map.scene && hover(now);
    fingers.set(event.pointerId, now);
    travelled += apart(before, now);
    leave();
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
  canvas.onpointerleave = leave;
  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (!map.scene) return;
    const pace = event.deltaMode ? 0.06 : event.ctrlKey ? 0.01 : 0.0025;
    map.camera.zoom(Math.exp(-event.deltaY * pace), ...at(event));
    leave();
    map.moved();
  }, { passive: false });
  canvas.onkeydown = ({ key }) => {
    if (!map.scene) return;
    if (key === "+" || key === "=") map.zoomBy(2);
    if (key === "-") map.zoomBy(0.5);
    if (key === "0") map.fly(map.camera.home);
  };
}
