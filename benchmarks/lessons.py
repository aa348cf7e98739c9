"""How long each lesson step takes to appear in a browser: `python -m benchmarks.lessons`.

A new server with an empty workspace is presented at 1280x720, from the first step to the last,
with a clicker's key. The clock runs from the key to the frame in which every figure is drawn.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median

from benchmarks.measure import print_table
from lexiscope.engine.lessons.course import Course
from lexiscope.engine.lessons.lesson import all_lessons
from tests.browser.driver import Server, Tab, chromium
from tests.browser.lessons import OVERFLOW, advance

FRAME_GAPS = """async () => {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 240; ) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pause", type=float, default=1, help="seconds spent on each screen")
    parser.add_argument("--pictures", type=Path, help="a folder for a screenshot of each screen")
    arguments = parser.parse_args()
    course = Course(all_lessons()[0])
    seconds = {key: [] for key in course.lessons}
    overflowing = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "home") as server,
        chromium() as browser,
    ):
        tab = Tab(browser, server.url)
        page = tab.open("lessons?present=1")
        for place in course.places[1:]:
            page.wait_for_timeout(1000 * arguments.pause)
            seconds[place.lesson].append(advance(page, place))
            name = f"{place.lesson}-{place.step}{'-answer' * place.revealed}"
            if page.evaluate(OVERFLOW) > 0:
                overflowing.append(name)
            if arguments.pictures:
                page.screenshot(path=arguments.pictures / f"{name}.png")
        tab.open("inside?present=1").get_by_label("Speed", exact=True).select_option("Whole run")
        gaps = page.evaluate(FRAME_GAPS)
    rows = [(course.lessons[key].title, times) for key, times in seconds.items()]
    print_table(
        ["Lesson", "Screens", "Median s", "Slowest s", "Over 0.5 s"],
        [
            (title, len(times), median(times), max(times), sum(time > 0.5 for time in times))
            for title, times in [*rows, ("All", sum(seconds.values(), []))]
        ],
    )
    print(f"\nScreens that need scrolling: {', '.join(overflowing) or 'none'}.")
    print(f"The player's whole run: {1000 * len(gaps) / sum(gaps):.0f} frames a second.")


if __name__ == "__main__":
    main()
