"""Every page at three sizes: python -m benchmarks.pages CORPUS.txt [--parts words groups]

Each part has a server of its own. A first view includes the jobs that it starts, and the driver's
0.4 s of waiting for calm. Memory is that of the server and its workers, added up: first all that
is resident, then without the files that they map, which the system can drop at any time.
No pretrained model is installed: benchmarks.pretrained times those.
"""

import re
import time
from statistics import median

from benchmarks.browsing import seconds_until
from benchmarks.measure import Peak, print_table, processor_seconds, timed
from benchmarks.sizes import each_size, parser_for
from tests.browser.driver import Server, Tab, chromium

WORDS = ("water", "house", "war")
# Each page's address, the box that its main click is typed into, and the text that then changes.
WORD_PAGES = {
    "": ("Add and subtract words", ".lx-map-list"),
    "corpus?tab=Sentences": ("Word or phrase", ".lx-sentences"),
    "compare": ("Word", ".lx-ranked"),
    "train": ("Try a word", ".lx-reading"),
    "inside?inside=What+it+predicts": ("Word", ".main-svg"),
    "map": ("Find a word", ".lx-map-list"),
    "analogies": ("as this", ".lx-answer"),
    "evaluate": None,
    "documents?tab=Search": ("Search", ".lx-ranked"),
    "groups?tab=Concordance": None,
    "lessons?lesson=05-relatedness&step=5": ("Word", ".main-svg"),
    "corpus?tab=Phrases": None,
    "language?tab=Subwords": None,
    "language?tab=Next+word": None,
    "language?tab=Word+in+context": None,
}
GROUP_PAGES = {
    "groups?tab=Keywords&column=group": None,
    "groups?tab=Over+time": None,
    "groups?tab=Change+of+meaning&column=group": None,
}
DOCUMENT_PAGES = {
    "documents?tab=Themes": None,
    "documents?tab=Categorise": None,
    "documents?tab=Near-duplicates": None,
}
PARTS = {
    "words": ("text.txt", WORD_PAGES),
    "groups": ("sheet.csv", GROUP_PAGES),
    "documents": ("sheet.csv", DOCUMENT_PAGES),
}


def pages(folder, part, skip):
    file, addresses = PARTS[part]
    with chromium() as browser:
        started = time.perf_counter()
        with Server(folder / f"home-{part}") as server:
            tab = Tab(browser, server.url)
            tab.page.goto(server.url)
            tab.page.locator(".lx-map .main-svg").first.wait_for()
            yield "Launch to Home's map", time.perf_counter() - started, "", "", "", "", ""
            tab.open("corpus?tab=Add+your+text")
            yield "Upload and save", *measured(server, tab, lambda: save(tab, folder / file))
            if part == "words" and not skip.search("Train"):
                tab.open("train")
                yield "Train", *measured(server, tab, lambda: tab.press("Train"))
            for path, click in addresses.items():
                if not skip.search(f"/{path}"):
                    yield f"/{path}", *measured(server, tab, lambda at=path: tab.open(at), click)


def save(tab, path):
    tab.upload(path)
    tab.press("Save corpus")


def measured(server, tab, act, click=None):
    with Peak(server.process) as peak:
        before = processor_seconds(server.process)
        _, first = timed(act)
        processor = processor_seconds(server.process) - before
        later = median(typing(tab, word, *click) for word in WORDS) if click else ""
    return first, processor, later, peak.megabytes, peak.unmapped_megabytes, remark(tab)


def remark(tab):
    """A page that refuses, or waits to be asked, was quick because it has not done the work."""
    asking = tab.page.get_by_role("button", name=re.compile(r"^Train \d+ model"))
    said = asking.all_inner_texts() + tab.page.get_by_test_id("stAlert").all_inner_texts()
    return " ".join(" ".join(said).split())[:80]


def typing(tab, word, label, selector):
    box = tab.page.get_by_role("textbox", name=label, exact=True)
    box.fill(word)
    seconds = seconds_until(tab.page, lambda: box.press("Enter"), selector)
    tab.settle()
    return seconds


def main():
    args = parser_for(__doc__, PARTS).parse_args()
    columns = ["First view (s)", "Its CPU (s)", "Click (s)", "Peak MB", "Without mapped files"]
    for size, folder in each_size(args):
        for part in args.parts:
            print_table([f"{size:,} words", *columns, "Says"], pages(folder, part, args.skip))


if __name__ == "__main__":
    main()
