// The live map. Plotly draws the points; a canvas above them carries the labels and takes the
// gestures. While a gesture lasts the picture is only stretched, and it is redrawn at the end.
// A large map's points are on the canvas too.

import { addressed, remember } from "./map-address.js";
import { FlatCamera, OrbitCamera, between } from "./map-camera.js";
import { listen } from "./map-gestures.js";
import { poseAround, poseHolding } from "./map-flights.js";
import { placeLabels } from "./map-labels.js";
import { fetchScene, wantLabel } from "./map-large.js";
import { channel, element, styled } from "./map-link.js";
import { paint } from "./map-paint.js";
import { pointOf, pointsInView, unpackedScene } from "./map-scene.js";
import { legend, player, toolbar } from "./map-tools.js";
import { Plotly, themed } from "./plot.js";

const FLIGHT = 700; // milliseconds
const REST = 160; // milliseconds without a move, after which Plotly redraws
const NOTHING = { main: [], near: [], chosen: [] };

class LiveMap {
  constructor(parent, name) {
    Object.assign(this, { name, focus: NOTHING, labels: [], link: channel(name), work: Promise.resolve(), wanted: new Set() });
    this.plot = element("div", { className: "lx-map-plot" });
    this.canvas = element("canvas", { tabIndex: 0, role: "img", ariaLabel: name });
    this.tip = element("div", { className: "lx-map-tip", hidden: true });
    this.extras = element("div", {});
    this.root = element("div", { className: "lx-map", map: this }, this.plot, this.canvas, this.extras, this.tip);
    this.pen = this.canvas.getContext("2d");
    parent.append(this.root);
    this.link.map = this;
    listen(this);
    this.watcher = new ResizeObserver(() => {
      if (this.camera && this.root.clientWidth && this.root.clientWidth !== this.camera.width) this.redraw();
    });
    this.watcher.observe(this.root);
    this.wentBack = () => this.scene && this.fly(addressed(this.scene)?.pose ?? this.camera.home);
    addEventListener("popstate", this.wentBack);
  }

  async show({ id, spec, height }) {
    const style = getComputedStyle(this.root);
    const hex = (name) => Object.assign(this.pen, { fillStyle: style.getPropertyValue(name) }).fillStyle;
    const look = { text: hex("--st-text-color"), paper: hex("--st-background-color") };
    const wanted = id + look.text;
    if (this.shown === wanted) return;
    this.shown = wanted;
    this.root.style.height = `${height}px`;
    const sent = spec ? JSON.parse(spec) : await fetchScene(id).catch(() => null);
    if (this.shown !== wanted) return;
    if (!sent) {
      this.shown = null; // the next run of the page offers it again
      return;
    }
    const scene = { ...unpackedScene(sent), id };
    const samePlace = this.scene?.place === scene.place;
    const camera = new (scene.dims === 3 ? OrbitCamera : FlatCamera)(scene.figure.layout);
    const kept = samePlace ? { pose: this.flight ?? this.camera.pose, frame: this.pausedAt } : addressed(scene);
    Object.assign(camera, { pose: kept?.pose ?? camera.home, height });
    this.pausedAt = kept?.frame ?? null;
    if (!samePlace) Object.assign(this, { flownTo: null, restored: Boolean(kept) });
    Object.assign(this, { scene, camera, labels: [], replaying: false, flight: null, focus: NOTHING });
    this.look = { ...look, font: style.fontFamily, size: parseFloat(getComputedStyle(document.documentElement).fontSize) };
    this.pixels = new Float32Array(2 * scene.rows.length);
    this.room = new Int32Array(scene.rows.length); // for the points in view
    this.visible = this.room.subarray(0, 0);
    this.extras.replaceChildren(...toolbar(this), legend(this), ...(scene.frames ? [player(this)] : []));
    this.setLasso(false);
    this.redraw();
    this.attend();
  }

  /** Draw everything anew, at the present size. */
  redraw() {
    const { camera, scene, canvas, plot } = this;
    camera.width = this.root.clientWidth;
    const { width, height } = camera;
    const margin = scene.rows.length < 200 ? 5 * this.look.size : 16;
    camera.room = [Math.max(width - 2 * margin, 50), height - margin - (scene.frames ? 50 : 0)];
    this.look.size = Math.min(this.look.size, Math.max(13, width / 30));
    Object.assign(canvas, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.refresh();
    this.tellPlotly(async () => {
      const layout = { ...themed(structuredClone(scene.figure.layout), plot), width, showlegend: false, hovermode: false };
      for (const [path, value] of Object.entries(camera.layout())) layout[path.split(".")[0]][path.split(".")[1]] = value;
      await Plotly.react(plot, scene.figure.data, layout, { displayModeBar: false, plotGlPixelRatio: devicePixelRatio });
    });
  }

  /** Plotly's calls take turns, and each leaves the picture drawn from the pose it was given. */
  tellPlotly(call) {
    const { camera } = this;
    this.work = this.work.then(async () => {
      if (camera !== this.camera || !this.root.isConnected) return;
      this.drawn = { camera, pose: camera.pose };
      this.plot.style.transform = "";
      await call();
    });
  }

  refresh() {
    this.pending ??= requestAnimationFrame(() => {
      const { camera, drawn } = this;
      const steady = this.labelledAt === camera.pose.zoom;
      Object.assign(this, { pending: null, labelledAt: camera.pose.zoom });
      camera.project(this.scene.points, this.pixels);
      this.visible = pointsInView(this, this.scene.order, this.room);
      const chosen = new Int32Array(this.focus.chosen);
      this.chosenInView = pointsInView(this, chosen, chosen);
      this.wanted.clear();
      if (drawn?.camera === camera) this.plot.style.transform = camera.since(drawn.pose);
      this.plot.style.opacity = this.opacity();
      this.labels = placeLabels(this, steady ? this.labels : []);
      this.pen.clearRect(0, 0, camera.width, camera.height);
      paint(this);
    });
  }

  /** Plotly's points fade behind whatever is picked. */
  opacity() {
    if (this.focus.chosen.length) return 0.25;
    return this.focus.main.length ? 0.7 : 1;
  }

  moved(flight = null) {
    const { camera, scene } = this;
    const follow = () => this.tellPlotly(() => Plotly.relayout(this.plot, camera.layout()));
    this.flight = flight;
    this.hurried = scene.large; // fewer points and labels, until it rests
    this.refresh();
    if (scene.dims === 3 && !scene.large) follow();
    clearTimeout(this.resting);
    this.resting = setTimeout(() => {
      if (this.flight) return;
      follow();
      if (this.hurried) this.refresh();
      this.hurried = false;
    }, REST);
    remember(this);
  }

  pointsMoved() {
    const { scene } = this;
    const traces = scene.figure.data.map(({ meta }) => [...scene.shades.keys()].filter((i) => scene.shades[i] === meta));
    const along = (axis) => traces.map((own) => own.map((i) => scene.points[scene.dims * i + axis]));
    const places = Object.fromEntries([..."xyz".slice(0, scene.dims)].map((name, axis) => [name, along(axis)]));
    this.tellPlotly(() => Plotly.update(this.plot, places, this.camera.layout()));
    this.refresh();
  }

  async fly(to, milliseconds = FLIGHT) {
    const [from, started] = [this.camera.pose, performance.now()];
    this.flight = to;
    while (this.flight === to) {
      const t = Math.min(1, (performance.now() - started) / milliseconds);
      this.camera.pose = between(from, to, t * t * (3 - 2 * t));
      this.moved(t < 1 ? to : null);
      await new Promise(requestAnimationFrame);
    }
  }

  zoomBy(factor) {
    const pose = this.flight ?? this.camera.pose;
    this.fly({ ...pose, zoom: Math.max(0.5, pose.zoom * factor) }, 250);
  }

  /** Show what the panel beside the map is about, and fly there if the map did not pick it. */
  attend() {
    const asked = this.link.focus ?? NOTHING;
    const points = (rows) => rows.map((row) => pointOf(this.scene, row)).filter((i) => i >= 0);
    this.focus = { ...asked, main: points(asked.main), near: points(asked.near), chosen: points(asked.chosen) };
    this.labels = [];
    this.refresh();
    if (!this.link.focus) return;
    const target = String(asked.main.length ? asked.main : asked.chosen);
    const stays = this.restored || target === this.flownTo || this.scene.frames;
    Object.assign(this, { flownTo: target, restored: false });
    if (stays) return;
    const marked = [...this.focus.main, ...this.focus.near];
    const pose = asked.linked && marked.length ? poseAround(this, marked) : poseHolding(this, this.focus.chosen);
    if (pose) this.fly(pose);
  }

  /** The panel may already be that of the next map, so a pick goes with this scene's own marks. */
  send(pick) {
    this.link.send?.(pick, this.marks);
  }

  pick(found) {
    if (found && "point" in found) {
      this.focus = { ...NOTHING, main: [found.point] };
      this.flownTo = String(this.scene.rows[found.point]);
      this.send({ row: this.scene.rows[found.point] });
    } else {
      this.send(found ? { cluster: found.region } : {});
    }
  }

  choose(points) {
    this.focus = { ...NOTHING, chosen: points };
    this.setLasso(false);
    this.send({ rows: points.map((i) => this.scene.rows[i]) });
  }

  setLasso(on) {
    this.lassoing = on;
    this.lasso.ariaPressed = String(on);
    this.canvas.style.touchAction = on ? "none" : "pan-y";
  }

  /** A point's label. A large map may have to fetch it, and gives undefined meanwhile. */
  labelOf(i) {
    if (this.scene.labels[i] === undefined) wantLabel(this, i);
    return this.scene.labels[i];
  }

  position(i) {
    return [...this.scene.points.subarray(this.scene.dims * i, this.scene.dims * (i + 1))];
  }

  inView(i) {
    const x = this.pixels[2 * i];
    const y = this.pixels[2 * i + 1];
    return x >= 0 && x < this.camera.width && y >= 0 && y < this.camera.height;
  }

  /** The boxes of the buttons and the legend, which labels keep clear of. */
  obstacles() {
    return [...this.extras.children].map(({ offsetLeft, offsetTop, offsetWidth: w, offsetHeight: h }) => (
      { x: offsetLeft + w / 2, y: offsetTop + h / 2, w, h }
    ));
  }

  close() {
    this.watcher.disconnect();
    removeEventListener("popstate", this.wentBack);
    this.flight = null;
    if (this.link.map === this) this.link.map = null;
    this.work.then(() => Plotly.purge(this.plot));
  }
}

export async function draw({ data, parentElement }) {
  await styled;
  const map = parentElement.querySelector(".lx-map")?.map ?? new LiveMap(parentElement, data.name);
  await map.show(data);
  if (map.scene?.id === data.id) map.marks = data.marks;
  return () => map.close();
}
