// A map as it is seen, as a file: with its zoom, its labels and whatever is picked.

import { fetchLabels } from "./map-large.js";
import { element } from "./map-link.js";
import { ink, paint } from "./map-paint.js";
import { Plotly, config } from "./plot.js";

const SHARPNESS = 2;
const FILE_FONT = "Arial, sans-serif"; // the page's own font does not travel with a file

const literal = (text) => (/[&<>\xa0]/.test(text) ? element("i", {}, text).innerHTML : text);

/** Some points as the x, y and z of a trace. */
function places({ scene: { dims, points } }, own) {
  const along = (axis) => own.map((i) => points[dims * i + axis]);
  return Object.fromEntries([..."xyz".slice(0, dims)].map((name, axis) => [name, along(axis)]));
}

/** Plotly's points, and over them just what the screen has. */
async function savePng(map) {
  const { camera, look } = map;
  const { width, height } = camera;
  map.tellPlotly(() => Plotly.relayout(map.plot, camera.layout()));
  await map.work;
  map.hurried = false;
  const points = element("img", { src: await Plotly.toImage(map.plot, { width, height, scale: SHARPNESS }) });
  await points.decode();
  const canvas = element("canvas", { width: width * SHARPNESS, height: height * SHARPNESS });
  const pen = canvas.getContext("2d");
  pen.scale(SHARPNESS, SHARPNESS);
  pen.fillStyle = look.paper;
  pen.fillRect(0, 0, width, height);
  pen.globalAlpha = map.opacity();
  pen.drawImage(points, 0, 0, width, height);
  pen.globalAlpha = 1;
  paint(map, pen);
  paintLegend(map, pen);
  const href = URL.createObjectURL(await new Promise((resolve) => canvas.toBlob(resolve)));
  element("a", { href, download: `${map.name.toLowerCase().replaceAll(" ", "-")}.png` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

function paintLegend({ scene, look, camera }, pen) {
  const size = 0.9 * look.size;
  Object.assign(pen, { font: `${size}px ${look.font}`, textAlign: "left" });
  scene.legend.forEach(([name, colour], line) => {
    const y = 6 + (line + 0.5) * 1.35 * size;
    pen.fillStyle = colour;
    pen.beginPath();
    pen.arc(6 + size, y, 0.375 * size, 0, 2 * Math.PI);
    pen.fill();
    pen.fillStyle = look.text;
    pen.fillText(name, 6 + 1.8 * size, y, 0.3 * camera.width);
  });
}

/** A label as one of Plotly's annotations, in type that takes no more room than on the screen. */
function annotation(map, label) {
  const { look, pen } = map;
  const [x, y, z] = label.at ?? map.position(label.point);
  const weight = label.bold ? 700 : 400;
  pen.font = `${weight} ${label.size}px ${FILE_FONT}`;
  const width = Math.max(...label.lines.map((line) => pen.measureText(line).width));
  const size = label.size * Math.min(1, (label.w - label.pad) / width);
  return {
    x,
    y,
    z,
    xshift: label.x - label.from[0],
    yshift: label.from[1] - label.y,
    text: label.lines.map(literal).join("<br>"),
    font: { family: FILE_FONT, size, weight, color: ink(label, look) },
    bgcolor: label.kind === "main" ? look.text : `${look.paper}b0`,
    bordercolor: label.colour,
    borderpad: 0,
    showarrow: false,
  };
}

/** The picked points, and the lines to a word's neighbours, as traces. */
function pickedTraces(map) {
  const { scene, focus, look } = map;
  const { type } = scene.figure.data.at(-1);
  const trace = (points, style) => ({ ...places(map, points), type, showlegend: false, hoverinfo: "skip", ...style });
  const dots = (points, size) =>
    trace(points, { mode: "markers", marker: { size, color: points.map((i) => scene.colours[scene.shades[i]]) } });
  const spokes = focus.linked && focus.main.length ? focus.near.flatMap((i) => [focus.main[0], i]) : [];
  return [
    trace(spokes, { mode: "lines", line: { color: `${look.text}70`, width: 1.5 } }),
    dots(thinned(focus.chosen, scene.mostSaved), 5),
    dots(focus.near, 11),
    trace(focus.main, { mode: "markers", marker: { size: 15, color: look.text } }),
  ].filter(({ x }) => x.length);
}

/** At most so many of some points, evenly. */
function thinned(points, most) {
  const count = Math.min(points.length, most);
  return Array.from({ length: count }, (_, at) => points[Math.floor((at * points.length) / count)]);
}

/** The points that a file has room for, those in view first. */
function savedPoints(map) {
  const { order, mostSaved } = map.scene;
  const inView = thinned(map.visible, mostSaved);
  const others = thinned(order.filter((i) => !map.inView(i)), mostSaved - inView.length);
  return [...inView, ...others].sort((a, b) => a - b);
}

/** Give `save` a Plotly figure that holds everything itself. */
async function saveFigure(map, save) {
  const { scene, camera } = map;
  const saved = savedPoints(map);
  await fetchLabels(scene, saved);
  const data = map.plot.data.map((trace) => {
    const own = saved.filter((i) => scene.shades[i] === trace.meta);
    const faded = { ...trace, opacity: (trace.opacity ?? 1) * map.opacity() };
    if (!("meta" in trace)) return faded;
    return { ...faded, ...places(map, own), hovertext: own.map((i) => literal(scene.labels[i])), hoverinfo: "text" };
  });
  const layout = structuredClone(map.plot.layout);
  Object.assign(layout, { width: camera.width, showlegend: scene.legend.length > 0, hovermode: "closest" });
  (layout.scene ?? layout).annotations = map.labels.map((label) => annotation(map, label));
  if (saved.length < scene.rows.length) {
    const text = `${saved.length.toLocaleString("en")} of the ${scene.rows.length.toLocaleString("en")} points are drawn.`;
    layout.annotations = [...(layout.annotations ?? []), { text, xref: "paper", yref: "paper", x: 1, y: 0, showarrow: false }];
  }
  const copy = element("div", { style: "position: fixed; left: -200vw" });
  document.body.append(copy);
  await Plotly.newPlot(copy, [...data, ...pickedTraces(map)], layout);
  await Plotly.relayout(copy, camera.layout());
  await save(copy);
  Plotly.purge(copy);
  copy.remove();
}

/** What saves a map in each format. */
export function downloads(map) {
  const [, svg, html] = config(map.name).modeBarButtons[0];
  return {
    PNG: () => savePng(map),
    SVG: () => saveFigure(map, svg.click),
    HTML: () => saveFigure(map, html.click),
  };
}
