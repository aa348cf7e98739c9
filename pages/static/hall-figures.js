// The projector's figures on a phone. Plotly is fetched with the first one, and votes never wait for it.

import { element, part } from "./hall-polling.js";

const TYPE = 14; // pixels; a lesson's figures are set for a hall
const RETRY = 3000; // milliseconds

let wanted = "";

/** `version` changes whenever the projector's figures do, and is empty while it has none. */
export function showFigures(version) {
  if (version === wanted) return;
  wanted = version;
  part("figures").hidden = true;
  if (version) load(version);
}

async function load(version) {
  if (version !== wanted) return;
  try {
    const shown = await (await fetch("hall/figures")).json();
    const library = Object.keys(shown.plots).length ? await import("./plot.js") : null;
    if (version === wanted) draw(shown, library);
  } catch {
    setTimeout(load, RETRY, version);
  }
}

function draw({ plots, reading, picture }, library) {
  for (const old of part("plots").querySelectorAll("figure")) window.Plotly.purge(old);
  part("plots").replaceChildren();
  part("reading").textContent = reading;
  part("figures").hidden = false;
  if (picture) part("plots").append(Object.assign(element("img"), { src: picture, alt: part("title").textContent }));
  for (const [name, json] of Object.entries(plots)) drawPlot(name, JSON.parse(json), library);
}

async function drawPlot(name, figure, { Plotly, themed }) {
  const plot = part("plots").appendChild(element("figure"));
  plot.setAttribute("aria-label", name);
  const layout = themed(figure.layout, plot);
  const room = plot.clientWidth;
  layout.width = Math.max(room, layout.meta?.narrowest ?? 0);
  const scale = room / layout.width; // a wide figure is drawn whole, and then shrunk
  for (const font of [layout.font, layout.legend?.font, layout.xaxis?.tickfont, layout.yaxis?.tickfont]) {
    if (font) font.size = Math.min(font.size, TYPE / scale);
  }
  await Plotly.newPlot(plot, { ...figure, layout, config: { staticPlot: true } });
  plot.style.zoom = scale;
}
