// Where a map flies to, to show what its panel is about.

const MOSTLY = 0.9; // the share of a selection that must be in view for the map to stay

/** Centred on the first of some points, and near enough to tell the others apart. */
export function poseAround(map, points) {
  const { camera, scene } = map;
  const at = map.position(points[0]);
  const gaps = points.map((i) => Math.hypot(...map.position(i).map((value, axis) => value - at[axis])));
  const typical = gaps.sort((a, b) => a - b)[Math.floor(gaps.length * 0.6)];
  const fitting = Math.min(camera.width, camera.height) / 3.2 / (typical * camera.scale(camera.home));
  const deepest = Math.max(1, Math.sqrt(scene.rows.length / 30) / (scene.dims === 3 ? 3 : 1));
  return { ...camera.pose, at, zoom: Math.min(Math.max(fitting || 0, deepest / 5, 1), deepest) };
}

/** Far enough out to hold all these points, or null if they are in view already. */
export function poseHolding(map, points) {
  const { camera, scene } = map;
  camera.project(scene.points, map.pixels);
  if (points.filter((i) => map.inView(i)).length >= MOSTLY * points.length) return null;
  const low = map.position(points[0]);
  const high = map.position(points[0]);
  for (const i of points) {
    map.position(i).forEach((value, axis) => {
      low[axis] = Math.min(low[axis], value);
      high[axis] = Math.max(high[axis], value);
    });
  }
  const sides = high.map((value, axis) => value - low[axis]);
  const [across, up] = scene.dims === 3 ? Array(2).fill(Math.hypot(...sides)) : sides;
  const fitting = (0.9 * Math.min(camera.width / across, camera.height / up)) / camera.scale(camera.home);
  const at = low.map((value, axis) => value + sides[axis] / 2);
  return { ...camera.pose, at, zoom: Math.min(camera.pose.zoom, fitting) };
}
