"""Stepping through lessons as a lecturer does. Tests and the benchmark share this."""

from pathlib import Path

ILLEGIBLE = Path(__file__).with_name("legibility.js").read_text("utf-8")
OVERFLOW = """() => {
  const bottoms = [...document.querySelectorAll('[data-testid=stElementContainer]')]
    .map((element) => element.getBoundingClientRect().bottom);
  const main = document.querySelector('[data-testid=stMain]');
  return Math.max(Math.max(...bottoms) - innerHeight, main.scrollWidth - main.clientWidth);
}"""
# A player takes the clicker through its own stages first, so the key is pressed until it lets go.
ADVANCE = """async (name) => {
  const one = (selector) => document.querySelector(selector);
  const drawn = () =>
    one(`[data-place="${name}"]`) && one('[data-test-script-state=notRunning]') &&
    [...document.querySelectorAll('[class*=st-key-chart-]')]
      .every((c) => c.querySelector('.main-svg')) &&
    [...document.querySelectorAll('[class*=st-key-player-]')].every((p) => p.querySelector('text'));
  const player = () => `${one('.lx-player')?.dataset.at} ${one('.lx-player')?.className}`;
  let started, stage;
  do {
    stage = player();
    started = performance.now();
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'PageDown', bubbles: true }));
  } while (stage !== player());
  while (!drawn()) {
    if (performance.now() - started > 60000) throw new Error(`${name} did not appear`);
    await new Promise(requestAnimationFrame);
  }
  await new Promise(requestAnimationFrame);
  return (performance.now() - started) / 1000;
}"""


def advance(page, place):
    """Press the clicker; the seconds until `place` is drawn."""
    return page.evaluate(ADVANCE, " ".join(map(str, place)))
