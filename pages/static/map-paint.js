// What is drawn over Plotly's points: labels, the chosen word's neighbours, and the lasso.

import { cloud } from "./map-large.js";

const LARGE_DOTS_UP_TO = 1200;
const TURN = 2 * Math.PI;

/** A cluster's colour, moved towards the text's until it can be read on the page. */
export function ink(label, look) {
  if (label.kind === "main") return look.paper;
  return label.colour ? mixed(label.colour, look.text, 0.35) : look.text;
}

function mixed(a, b, share) {
  const part = (colour, at) => parseInt(colour.slice(at, at + 2), 16);
  return `rgb(${[1, 3, 5].map((at) => Math.round(part(a, at) * (1 - share) + part(b, at) * share))})`;
}

export function paint(map, pen = map.pen) {
  const { pixels, scene, look, focus, visible } = map;
  const place = (i) => [pixels[2 * i], pixels[2 * i + 1]];
  const colour = (i) => scene.colours[scene.shades[i]];
  const disc = (i, radius, fill, rim) => {
    pen.beginPath();
    pen.arc(...place(i), radius, 0, TURN);
    Object.assign(pen, { fillStyle: fill, strokeStyle: rim, lineWidth: 1.5 }).fill();
    if (rim) pen.stroke();
  };
  const line = (path, style, width) => {
    pen.beginPath();
    for (const corner of path) pen.lineTo(...corner);
    Object.assign(pen, { strokeStyle: style, lineWidth: width }).stroke();
  };

  Object.assign(pen, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  if (scene.large) pen.drawImage(cloud(map), 0, 0);
  const large = focus.chosen.length ? focus.chosen : visible;
  if (large.length <= LARGE_DOTS_UP_TO) for (const i of large) disc(i, 3.5, colour(i));
  else if (!scene.large) {
    for (const i of focus.chosen) {
      pen.fillStyle = colour(i);
      pen.fillRect(pixels[2 * i] - 1.5, pixels[2 * i + 1] - 1.5, 3, 3);
    }
  }
  for (const i of focus.near) if (focus.linked && focus.main.length) line([place(focus.main[0]), place(i)], `${look.text}70`, 1.5);
  for (const label of map.labels) {
    if (label.far) line([label.from, [label.x, label.y]], `${label.colour ?? look.text}90`, 1);
    if ("point" in label) disc(label.point, 3, colour(label.point), `${look.text}c0`);
  }
  for (const i of focus.near) disc(i, 5.5, colour(i), look.text);
  for (const i of focus.main) disc(i, 7.5, look.text, look.paper);

  for (const label of map.labels) {
    const { x, y, w, h, lines, size } = label;
    const boxed = label.kind === "main" || label.colour;
    if (boxed) {
      pen.beginPath();
      pen.roundRect(x - w / 2, y - h / 2, w, h, 7);
      pen.fillStyle = label.colour ? `${look.paper}e0` : look.text;
      pen.fill();
      Object.assign(pen, { strokeStyle: label.colour ?? look.text, lineWidth: 1.5 }).stroke();
    }
    Object.assign(pen, { font: label.font, fillStyle: ink(label, look) });
    Object.assign(pen, { strokeStyle: `${look.paper}e8`, lineWidth: 4.5 });
    lines.forEach((text, at) => {
      const level = y + (at - (lines.length - 1) / 2) * size * 1.08 + 1;
      if (!boxed) pen.strokeText(text, x, level);
      pen.fillText(text, x, level);
    });
  }
  if (map.loop) {
    line([...map.loop, map.loop[0]], look.text, 2);
    Object.assign(pen, { fillStyle: `${look.text}18` }).fill();
  }
}
