// A scene as the server sends it, and ways to look up its points.

function unpacked(text, Kind) {
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) bytes[at] = letters.charCodeAt(at);
  return new Kind(bytes.buffer);
}

/** A large scene comes with its first labels and their order alone. The other points follow. */
export function unpackedScene(sent) {
  const rows = unpacked(sent.rows, Int32Array);
  const order = rows.map((_, i) => i);
  order.set(unpacked(sent.order, Int32Array));
  return {
    ...sent,
    rows,
    order,
    points: unpacked(sent.points, Float32Array),
    frames: sent.frames && unpacked(sent.frames, Float32Array),
    shades: unpacked(sent.shades, Uint8Array),
    labels: Array.from(rows, (_, i) => sent.labels[i]),
    figure: JSON.parse(sent.figure),
  };
}

/** The point of a row of the space, or -1. Rows are in ascending order. */
export function pointOf({ rows }, row) {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle] < row) low = middle + 1;
    else high = middle;
  }
  return rows[low] === row ? low : -1;
}

/** Those of some points that are in view, written into `room`. Both are Int32Arrays. */
export function pointsInView({ camera: { width, height }, pixels }, points, room) {
  let count = 0;
  for (let at = 0; at < points.length; at++) {
    const i = points[at];
    const x = pixels[2 * i];
    const y = pixels[2 * i + 1];
    room[count] = i;
    count += (x >= 0) & (x < width) & (y >= 0) & (y < height); // with no branch to guess wrongly
  }
  return room.subarray(0, count);
}
