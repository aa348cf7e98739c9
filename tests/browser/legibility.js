// What a reader could not read on a lesson's screen. `smallest` is a size of type, in pixels.
(smallest) => {
  const PHONE = 640; // pixels; only there may a wide figure scroll in its frame
  const main = document.querySelector("[data-testid=stMain]");
  const all = (selector, within = main) => [...within.querySelectorAll(selector)];
  const visible = (element) => element.checkVisibility({ opacityProperty: true, visibilityProperty: true });
  const faults = [];

  function pieceOf(element) {
    const matrix = element.getScreenCTM?.();
    const scale = matrix ? Math.hypot(matrix.a, matrix.b) : 1;
    const size = parseFloat(getComputedStyle(element).fontSize) * scale;
    return { element, matrix, size, box: element.getBoundingClientRect(), text: element.textContent.trim() };
  }

  /** The corners of the letters themselves, which fill the middle of a line and may be slanted. */
  function corners({ element, matrix }) {
    const { x, y, width, height } = element.getBBox();
    const [top, bottom] = [y + 0.2 * height, y + 0.8 * height];
    const points = [[x, top], [x + width, top], [x + width, bottom], [x, bottom]];
    return points.map((point) => new DOMPoint(...point).matrixTransform(matrix));
  }

  /** Two rectangles overlap unless a line along one of their sides parts them. */
  function overlap(one, other) {
    return [one, other].every((shape) => [0, 1].every((side) => {
      const [dx, dy] = [shape[side + 1].x - shape[side].x, shape[side + 1].y - shape[side].y];
      const along = (points) => points.map(({ x, y }) => (x * dx + y * dy) / Math.hypot(dx, dy));
      const [a, b] = [along(one), along(other)];
      return Math.min(Math.max(...a), Math.max(...b)) - Math.max(Math.min(...a), Math.min(...b)) > 1;
    }));
  }

  for (const figure of all(".lx-plot, .lx-player .panels svg")) {
    const frame = figure.getBoundingClientRect();
    const pieces = all("text", figure)
      .filter((text) => visible(text) && text.textContent.trim() && !text.closest(".modebar"))
      .map(pieceOf);
    const marks = all(".point, .js-line, image, circle, rect:not(.drag), .shapelayer path", figure);
    if (!pieces.length || !marks.length || frame.height < 30) faults.push("empty figure");
    for (const axis of ["x", "y"]) {
      const drawn = pieces.filter(({ element }) => element.closest(`.${axis}tick`));
      const wanted = figure.layout?.[`${axis}axis`]?.ticktext?.filter(Boolean) ?? [];
      if (drawn.length < wanted.length) faults.push(`labels left out: ${wanted}`);
    }
    const scrolls = frame.width > figure.parentElement.getBoundingClientRect().width + 1;
    if (scrolls && innerWidth > PHONE) faults.push("a figure scrolls sideways");
    const shapes = pieces.map(corners);
    pieces.forEach(({ text, size }, at) => {
      if (size < smallest - 0.01) faults.push(`small: ${text} (${size.toFixed(1)} px)`);
      const outside = ({ x, y }) =>
        x < frame.left - 1 || x > frame.right + 1 || y < frame.top - 1 || y > frame.bottom + 1;
      if (shapes[at].some(outside)) faults.push(`clipped: ${text}`);
      const under = shapes.findIndex((shape, before) => before < at && overlap(shape, shapes[at]));
      if (under >= 0) faults.push(`overlap: ${text} / ${pieces[under].text}`);
    });
  }
  for (const box of all("input[type=text], input[type=number], textarea").filter(visible)) {
    const hidden = Math.max(box.scrollWidth - box.clientWidth, box.scrollHeight - box.clientHeight);
    if (hidden > 2) faults.push(`cut off: ${box.value}`);
  }
  for (const words of all("[class*=st-key-lesson] :is(p, h2, .lx-notice)").filter(visible)) {
    const { text, size, box } = pieceOf(words);
    if (size < smallest) faults.push(`small: ${text} (${size.toFixed(1)} px)`);
    if (box.right > innerWidth + 1 || words.scrollWidth > words.clientWidth + 2 && words.clientWidth) {
      faults.push(`clipped: ${text}`);
    }
  }
  if (main.scrollWidth > main.clientWidth) faults.push("the page scrolls sideways");
  return faults;
}
