// A map's zoom and paused frame in the address: `camera=place_frame_zoom_yaw_pitch_x_y[_z]`.

import { inAddress, keep } from "./address.js";

/** The pose and the paused frame that the address holds for a scene, or null. */
export function addressed(scene) {
  const [place, frame, ...rest] = inAddress("camera").split("_");
  const numbers = rest.map(Number);
  const [zoom, yaw, pitch, ...at] = numbers;
  const sound = at.length === scene.dims && numbers.every(Number.isFinite) && zoom > 0;
  if (place !== scene.place || !sound) return null;
  return { pose: { at, zoom, yaw, pitch }, frame: frame && Number.isFinite(Number(frame)) ? Number(frame) : null };
}

function written({ scene, camera, pausedAt }) {
  const { zoom, yaw, pitch, at } = camera.pose;
  const short = (number) => Number(number.toFixed(5));
  return [scene.place, pausedAt === null ? "" : short(pausedAt), ...[zoom, yaw, pitch, ...at].map(short)].join("_");
}

export function remember(map) {
  keep("camera", map.root, () => written(map));
}
