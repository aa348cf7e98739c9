// Where a map is looked at from. A camera turns points into pixels, and tells Plotly the same.

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const middle = ({ range }) => (range[0] + range[1]) / 2;
const span = ({ range }) => range[1] - range[0];
const DEEPEST = 2000;

/** `pose` is all that changes: the centre, the zoom (1 shows everything) and, in 3-D, two angles. */
export class FlatCamera {
  constructor({ xaxis, yaxis }) {
    this.sides = [span(xaxis), span(yaxis)];
    this.home = { at: [middle(xaxis), middle(yaxis)], zoom: 1, yaw: 0, pitch: 0 };
  }

  /** Pixels for each unit of the map. */
  scale(pose = this.pose) {
    const [across, up] = this.room;
    return pose.zoom * Math.min(across / this.sides[0], up / this.sides[1]);
  }

  project(points, pixels) {
    const [scale, [x, y]] = [this.scale(), this.pose.at];
    const [left, top] = [this.width / 2 - x * scale, this.height / 2 + y * scale];
    for (let i = 0; i < points.length; i += 2) {
      pixels[i] = left + points[i] * scale;
      pixels[i + 1] = top - points[i + 1] * scale;
    }
    return pixels;
  }

  /** `project` is far quicker if it only ever meets one kind of array. */
  pixelOf(place) {
    return this.project(Float32Array.from(place), new Float32Array(2));
  }

  drag(dx, dy) {
    const [scale, [x, y]] = [this.scale(), this.pose.at];
    this.pose = { ...this.pose, at: [x - dx / scale, y + dy / scale] };
  }

  /** Zoom so that the pixel (x, y) stays where it is. */
  zoom(factor, x, y) {
    const [dx, dy] = [x - this.width / 2, y - this.height / 2];
    this.slide(-dx, -dy);
    this.pose = { ...this.pose, zoom: clamp(this.pose.zoom * factor, 0.5, DEEPEST) };
    this.slide(dx, dy);
  }

  slide(dx, dy) {
    this.drag(dx, dy);
  }

  layout() {
    const [scale, [x, y]] = [2 * this.scale(), this.pose.at];
    return {
      "xaxis.range": [x - this.width / scale, x + this.width / scale],
      "yaxis.range": [y - this.height / scale, y + this.height / scale],
    };
  }

  /** The CSS transform that makes a picture drawn from an older pose fit the present one. */
  since(older) {
    const [x, y] = this.pixelOf(older.at);
    const shift = `translate(${x - this.width / 2}px, ${y - this.height / 2}px)`;
    return `${shift} scale(${this.pose.zoom / older.zoom})`;
  }
}

const LENS = 1 / Math.tan(Math.PI / 8); // Plotly's scenes span 45 degrees from top to bottom
const DISTANCE = 1.35; // in sides of the scene's cube

export class OrbitCamera extends FlatCamera {
  constructor({ scene }) {
    super(scene);
    this.origin = [scene.xaxis, scene.yaxis, scene.zaxis].map(middle);
    this.home = { at: this.origin, zoom: 1, yaw: 0.35, pitch: 0.25 };
  }

  distance(pose = this.pose) {
    return (DISTANCE * Math.max(1, this.height / this.width)) / pose.zoom;
  }

  scale(pose = this.pose) {
    return (LENS * this.height) / 2 / (this.distance(pose) * this.sides[0]);
  }

  /** The directions right, up and towards the viewer. */
  axes() {
    const [sy, cy] = [Math.sin(this.pose.yaw), Math.cos(this.pose.yaw)];
    const [sp, cp] = [Math.sin(this.pose.pitch), Math.cos(this.pose.pitch)];
    return [[cy, 0, -sy], [-sy * sp, cp, -cy * sp], [sy * cp, sp, cy * cp]];
  }

  project(points, pixels) {
    const [[rightX, rightY, rightZ], [upX, upY, upZ], [backX, backY, backZ]] = this.axes();
    const [atX, atY, atZ] = this.pose.at;
    const { width, height } = this;
    const reach = this.distance() * this.sides[0];
    const nearest = 0.01 * this.sides[0];
    for (let i = 0; 3 * i < points.length; i++) {
      const x = points[3 * i] - atX;
      const y = points[3 * i + 1] - atY;
      const z = points[3 * i + 2] - atZ;
      const depth = reach - (x * backX + y * backY + z * backZ);
      const scale = depth > nearest ? (LENS * height) / 2 / depth : NaN;
      pixels[2 * i] = width / 2 + (x * rightX + y * rightY + z * rightZ) * scale;
      pixels[2 * i + 1] = height / 2 - (x * upX + y * upY + z * upZ) * scale;
    }
    return pixels;
  }

  drag(dx, dy) {
    const pitch = clamp(this.pose.pitch + dy / 180, -1.5, 1.5);
    this.pose = { ...this.pose, yaw: this.pose.yaw - dx / 180, pitch };
  }

  slide(dx, dy) {
    const [[right, up], scale] = [this.axes(), this.scale()];
    const at = this.pose.at.map((value, axis) => value + (dy * up[axis] - dx * right[axis]) / scale);
    this.pose = { ...this.pose, at };
  }

  layout() {
    const [, up, back] = this.axes();
    const centre = this.pose.at.map((value, axis) => (value - this.origin[axis]) / this.sides[0]);
    const eye = centre.map((value, axis) => value + back[axis] * this.distance());
    const named = ([x, y, z]) => ({ x, y, z });
    return { "scene.camera": { center: named(centre), eye: named(eye), up: named(up) } };
  }

  since() {
    return "";
  }
}

/** The pose a share `t` of the way from one to another, moving evenly across the screen. */
export function between(from, to, t) {
  const mix = (a, b, share) => a + (b - a) * share;
  const zoom = from.zoom * (to.zoom / from.zoom) ** t;
  const far = 1 / to.zoom - 1 / from.zoom;
  const share = Math.abs(far) > 1e-9 ? (1 / zoom - 1 / from.zoom) / far : t;
  const at = from.at.map((value, axis) => mix(value, to.at[axis], share));
  return { at, zoom, yaw: mix(from.yaw, to.yaw, t), pitch: mix(from.pitch, to.pitch, t) };
}
