// A map's zoom and paused frame in the address: `camera=place_frame_zoom_yaw_pitch_x_y[_z]`.
// The address is replaced here before the server hears of it. Streamlit then finds it up to date,
// and adds no step to the browser's history.

import { channel } from "./map-link.js";

const REST = 300; // milliseconds without a move, after which the address is written
const PATIENCE = 5000; // milliseconds that the server is given to answer

const inAddress = () => new URLSearchParams(location.search).get("camera") ?? "";

/** The pose and the paused frame that the address holds for a scene, or null. */
export function addressed(scene) {
  const [place, frame, ...rest] = inAddress().split("_");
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

/** Write a map's view once it rests. One view at a time is on its way to the server. */
export function remember(map) {
  const { link } = map;
  clearTimeout(link.writing);
  link.writing = setTimeout(() => {
    if (!map.root.isConnected) return;
    const unanswered = link.sent !== link.heard && performance.now() - link.sentAt < PATIENCE;
    if (unanswered || !link.sendCamera) return remember(map);
    const camera = written(map);
    if (camera === inAddress()) return;
    const query = new URLSearchParams(location.search);
    query.set("camera", camera);
    // As Python's urlencode writes it, which differs in these two marks.
    history.replaceState({}, "", `?${String(query).replaceAll("*", "%2A").replaceAll("%7E", "~")}`);
    Object.assign(link, { sent: camera, sentAt: performance.now() });
    link.sendCamera(camera);
  }, REST);
}

export function draw({ data, setTriggerValue }) {
  const link = channel(data.name);
  link.heard = data.camera;
  link.sendCamera = (camera) => setTriggerValue("camera", camera);
}
