// Which labels are shown, and where. Each takes a free place in order of rank, so none overlap,
// and zooming in frees places for more.

const CELL = 4; // pixels
const AROUND = [[0, -1], [1, 0], [-1, 0], [0, 1], [1, -1], [-1, -1], [1, 1], [-1, 1]];
const MOST_TRIES = 2500;
const HURRIED_TRIES = 150;
const MOST_LOOKS = 100000;
const MOST_REGIONS = 200; // that are tried, of the largest in view
const FEW = 80; // so few points in view that each is worth a search for a place

/** The parts of the screen that are taken. */
class Occupancy {
  constructor(width, height) {
    Object.assign(this, { width, height, columns: Math.ceil(width / CELL) + 1 });
    this.cells = new Uint8Array(this.columns * (Math.ceil(height / CELL) + 1));
  }

  has(x, y) {
    return this.cells[Math.floor(y / CELL) * this.columns + Math.floor(x / CELL)];
  }

  /** Whether `test` holds for each line of cells that a box touches. */
  every({ x, y, w, h }, gap, test) {
    const cell = (value, most) => Math.floor(Math.min(Math.max(value, 0), most) / CELL);
    const [left, right] = [cell(x - w / 2 - gap, this.width), cell(x + w / 2 + gap, this.width)];
    for (let row = cell(y - h / 2 - gap, this.height); row <= cell(y + h / 2 + gap, this.height); row++) {
      if (!test(this.cells.subarray(row * this.columns + left, row * this.columns + right + 1))) return false;
    }
    return true;
  }

  fits(box) {
    const inside = (centre, size, most) => centre >= size / 2 && centre <= most - size / 2;
    const visible = inside(box.x, box.w, this.width) && inside(box.y, box.h, this.height);
    return visible && this.every(box, 0, (line) => !line.includes(1));
  }

  take(box, gap = 0) {
    this.every(box, gap, (line) => line.fill(1));
  }
}

const shortened = (text, most) => (text.length > most ? `${[...text].slice(0, most - 1).join("")}…` : text);

/** A cluster's name in lines of about equal length. */
function wrapped(name) {
  const words = shortened(name, 48).split(" ");
  const cuts = words.map((_, at) => [words.slice(0, at + 1).join(" "), words.slice(at + 1).join(" ")]);
  const longest = (lines) => Math.max(...lines.map((line) => line.length));
  return name.length < 15 ? [name] : cuts.sort((a, b) => longest(a) - longest(b))[0].filter(Boolean);
}

/** The labels for a map's present view. Those in `earlier` keep their turn, so a pan is steady. */
export function placeLabels(map, earlier) {
  const { scene, pixels, camera, look, visible } = map;
  const taken = new Occupancy(camera.width, camera.height);
  const labels = [];
  const done = new Set();
  for (const box of map.obstacles()) taken.take(box);

  const put = (label, [x, y], offsets, gap) => {
    map.pen.font = label.font = `${label.bold ? 700 : 400} ${label.size}px ${look.font}`;
    label.w = Math.max(...label.lines.map((line) => map.pen.measureText(line).width)) + label.pad;
    label.h = label.lines.length * label.size * 1.08 + label.pad / 2;
    for (const [across, down, away] of offsets) {
      [label.x, label.y] = [x + across * (label.w / 2 + away), y + down * (label.h / 2 + away)];
      if (taken.fits(label)) {
        taken.take(label, gap);
        return labels.push({ ...label, from: [x, y], far: away > 12 });
      }
    }
    return 0;
  };
  const rings = (...distances) => distances.flatMap((away) => AROUND.map((way) => [...way, away]));
  const place = (i) => [pixels[2 * i], pixels[2 * i + 1]];
  const point = (i, style, offsets, gap) => {
    if (done.has(i) || !map.inView(i)) return;
    done.add(i);
    const text = map.labelOf(i);
    if (text === undefined) return;
    const label = { point: i, lines: [shortened(text, 30)], size: look.size, pad: 4 };
    put({ ...label, ...style }, place(i), offsets, gap);
  };

  const marked = [...map.focus.main, ...map.focus.near];
  for (const i of marked.filter((i) => map.inView(i))) taken.take({ x: place(i)[0], y: place(i)[1], w: 6, h: 6 });
  const strong = { bold: true, size: look.size * 1.3, pad: 14, kind: "main" };
  for (const i of map.focus.main) point(i, strong, rings(11, 30, 50, 75), 0);
  for (const i of map.focus.near) point(i, { bold: true, size: look.size * 1.08 }, rings(11, 28, 46, 70, 100), 0);

  const few = visible.length <= FEW;
  const crowd = few ? 0 : Math.min(0.75, visible.length / 4000) * look.size;
  const words = () => {
    const ranked = [map.chosenInView, earlier.filter((label) => "point" in label).map((label) => label.point), visible];
    const offsets = few ? rings(9, 26, 44) : [[0, -1, 3]];
    let tries = 0;
    for (const list of ranked) {
      for (let at = 0; at < Math.min(list.length, MOST_LOOKS); at++) {
        const i = list[at];
        if (!map.inView(i) || (!few && taken.has(pixels[2 * i], pixels[2 * i + 1] - 10))) continue;
        if (tries++ > (map.hurried ? HURRIED_TRIES : MOST_TRIES)) return;
        point(i, {}, offsets, few ? 0 : 2 + crowd);
      }
    }
  };
  const regions = () => {
    const nudges = [[0, 0, 0], ...AROUND.map(([x, y]) => [x * 0.5, y * 0.7, 0]), ...rings(2, 24)];
    let tries = 0;
    for (const { number: region, name, at, colour } of map.replaying ? [] : scene.regions) {
      const [x, y] = camera.pixelOf(at);
      if (!(x > 0 && x < camera.width && y > 0 && y < camera.height)) continue;
      if (tries++ === MOST_REGIONS) return;
      put({ region, at, colour, lines: wrapped(name), bold: true, size: 0.9 * look.size, pad: 10 }, [x, y], nudges, 2);
    }
  };
  for (const step of few ? [words, regions] : [regions, words]) step();
  return labels;
}
