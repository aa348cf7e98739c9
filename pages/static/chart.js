// An ordinary figure. It is redrawn in place, and only when it or the theme has changed.

import { Plotly, config, surface, themed } from "./plot.js";

/** Plotly draws in several steps, and fails if the plot is purged or redrawn between them. */
function inTurn(plot, work) {
  plot.busy = Promise.resolve(plot.busy).then(work, work);
  return plot.busy;
}

export async function draw({ data, parentElement }) {
  const plot = surface(parentElement);
  const figure = JSON.parse(data.figure);
  const layout = themed(figure.layout, plot);
  const shown = data.figure + layout.template.layout.font.color;
  if (plot.shown !== shown) {
    plot.shown = shown;
    plot.setAttribute("aria-label", data.name);
    plot.style.minWidth = `${layout.meta?.narrowest ?? 0}px`; // on a phone, it scrolls sideways
    parentElement.style.overflow = layout.meta?.narrowest ? "auto hidden" : "";
    await inTurn(plot, () => Plotly.react(plot, { ...figure, layout, config: config(data.name) }));
  }
  return () => inTurn(plot, () => Plotly.purge(plot));
}
