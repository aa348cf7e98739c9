// What a large map does differently: it sets its points' pixels itself, which is quick at a million
// with no graphics card, and it fetches labels as they are needed.

import { element } from "./map-link.js";

const PAUSE = 60; // milliseconds for which wanted labels are gathered
const COVER = 110; // of 256: how much of a pixel one point covers
const MOST_MOVING = 150000; // points that are drawn while the map moves

async function ask(id, options) {
  const answer = await fetch(new URL(`../maps/${id}`, import.meta.url), options);
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

export const fetchScene = (id) => ask(id);

/** Fill in `scene.labels` for these points. */
export async function fetchLabels(scene, points) {
  const missing = points.filter((i) => scene.labels[i] === undefined);
  if (!missing.length) return;
  const body = JSON.stringify(missing.map((i) => scene.rows[i]));
  const labels = await ask(scene.id, { method: "POST", body });
  missing.forEach((i, at) => (scene.labels[i] = labels[at]));
}

/** Have a label fetched, with the others of the latest view, and the map drawn again. */
export function wantLabel(map, point) {
  const { scene } = map;
  map.wanted.add(point);
  map.fetching ??= (async () => {
    await new Promise((resolve) => setTimeout(resolve, PAUSE));
    try {
      if (map.scene === scene) await fetchLabels(scene, [...map.wanted]);
      if (!map.hurried) map.labels = [];
      map.refresh();
      map.hoverAgain();
    } catch {
      // The server is away, and Streamlit says so. The next move asks again.
    }
    map.fetching = null;
  })();
}

/** A picture of the points in view, with those that are not chosen faded. Kept until a move. */
export function cloud(map) {
  const { scene, camera, focus, pixels, visible, hurried } = map;
  const { width, height, pose } = camera;
  const state = [scene, pose, width, focus, hurried];
  if (map.cloud?.state.every((part, at) => part === state[at])) return map.cloud.canvas;

  const stride = width + 2; // a dot may reach two pixels past the edge
  const image = new ImageData(stride, height + 2);
  const colours = Int32Array.from(scene.colours, (hex) => {
    const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
    return red | (green << 8) | (blue << 16);
  });
  const cells = new Int32Array(image.data.buffer);
  for (const [points, opacity] of [[visible, map.opacity()], [map.chosenInView, 1]]) {
    const halvings = hurried ? Math.ceil(Math.log2(Math.max(points.length / MOST_MOVING, 1))) : 0;
    stamp(cells, stride, points, halvings, pixels, scene.shades, colours, Math.round(255 * opacity));
  }

  const canvas = map.cloud?.canvas ?? element("canvas", {});
  Object.assign(canvas, { width, height }).getContext("2d").putImageData(image, 0, 0);
  map.cloud = { state, canvas };
  return canvas;
}

/** Each point gives its pixels its colour, and brings their opacity nearer to `fullest`.
 *  Each of the `halvings` leaves out half of the points. */
function stamp(cells, stride, points, halvings, pixels, shades, colours, fullest) {
  const skipped = (1 << halvings) - 1;
  let side = 1;
  if (points.length < 100000) side = 2;
  if (points.length < 10000) side = 3;
  const cover = side === 1 && !halvings ? COVER : 192;
  const back = (side - 1) / 2;
  for (let at = 0; at < points.length; at++) {
    const i = points[at];
    if (i & skipped) continue;
    const colour = colours[shades[i]];
    const corner = ((pixels[2 * i + 1] - back) | 0) * stride + ((pixels[2 * i] - back) | 0);
    for (let down = 0; down < side; down++) {
      for (let cell = corner + down * stride, end = cell + side; cell < end; cell++) {
        const opacity = cells[cell] >>> 24;
        cells[cell] = colour | ((opacity + (((fullest - opacity) * cover) >> 8)) << 24);
      }
    }
  }
}
