// The things round a map: its buttons, its legend and the replay's player.

import { remember } from "./map-address.js";
import { downloads } from "./map-downloads.js";
import { element } from "./map-link.js";

const FILM_SECONDS = 9;

const button = (text, title, onclick) => element("button", { title, ariaLabel: title, onclick }, text);

export function toolbar(map) {
  map.lasso = button("Lasso", "Lasso", () => map.setLasso(!map.lassoing));
  const saves = Object.entries(downloads(map)).map(([format, save]) => button(format, `Download as ${format}`, save));
  return [
    element("div", { className: "lx-map-box lx-map-tools" },
      button("+", "Zoom in", () => map.zoomBy(2)),
      button("−", "Zoom out", () => map.zoomBy(0.5)),
      button("All", "Show the whole map", () => map.fly(map.camera.home)),
      map.lasso),
    element("div", { className: "lx-map-box lx-map-saves" }, ...saves),
  ];
}

export function legend({ scene }) {
  const entry = ([name, colour]) =>
    element("span", { title: name }, element("i", { style: `background: ${colour}` }), name);
  return element("div", { className: "lx-map-box lx-map-legend" }, ...scene.legend.map(entry));
}

/** A slider over the frames of a replay, which starts playing at once unless it was paused. */
export function player(map) {
  const { scene } = map;
  const size = scene.points.length;
  const last = scene.progress.length - 1;
  const slider = element("input", { type: "range", max: last, step: "any", ariaLabel: "Training done" });
  const caption = element("span", {});
  let playing = false;

  const show = (time) => {
    const frame = Math.max(0, Math.min(Math.floor(time), last - 1));
    const mix = (a, b = a) => a + (b - a) * (time - frame);
    scene.points.forEach((_, i) => (scene.points[i] = mix(scene.frames[frame * size + i], scene.frames[(frame + 1) * size + i])));
    caption.textContent = `${(100 * mix(scene.progress[frame], scene.progress[frame + 1])).toFixed(1)}% trained`;
    slider.value = time;
    map.replaying = time < last;
    map.pointsMoved();
  };
  const setPlaying = (on) => {
    playing = on;
    toggle.textContent = toggle.title = toggle.ariaLabel = on ? "Pause" : "Play";
  };
  const pause = (time) => {
    map.pausedAt = time;
    remember(map);
  };
  const play = async () => {
    setPlaying(!playing);
    if (!playing || map.pausedAt !== null) pause(playing ? null : slider.valueAsNumber);
    const [from, started] = [slider.valueAsNumber < last ? slider.valueAsNumber : 0, performance.now()];
    while (playing && map.scene === scene) {
      const time = Math.min(last, from + ((performance.now() - started) * last) / (1000 * FILM_SECONDS));
      show(time);
      if (time === last) setPlaying(false);
      await new Promise(requestAnimationFrame);
    }
  };
  const toggle = button("Play", "Play", play);
  slider.oninput = () => {
    setPlaying(false);
    show(slider.valueAsNumber);
    pause(slider.valueAsNumber);
  };
  slider.value = map.pausedAt ?? 0;
  requestAnimationFrame(map.pausedAt === null ? play : () => show(slider.valueAsNumber));
  return element("div", { className: "lx-map-box lx-map-player" }, toggle, slider, caption);
}
