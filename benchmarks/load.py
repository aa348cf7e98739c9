"""A class on one server: python -m benchmarks.load

A new server on loopback publishes a corpus and a model. Each visitor opens a view every ten
seconds, and five of them first queue a training. A click is timed until its page has been sent;
drawing it is the visitor's own work. Meanwhile three more go through every tab of every page, pick
the largest value on each form, start each training and ask for each large download.

With --forms, one such visitor is alone, and the server's processor time is given for each tab.
"""

import argparse
import asyncio
import os
import random
import tempfile
from itertools import cycle
from pathlib import Path

import numpy as np

from benchmarks.measure import Peak, print_table
from benchmarks.visitors import Visitor
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.jobs.warm_up import compile_everything
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.workspace.people import published
from tests.browser.driver import PAGES, Server

PAUSE = 10
HEAVY_PAUSE = 2
FIELD_PAUSE = 0.5
TRAININGS = 5
VIEWS = [
    ("", "add={word}"),
    ("corpus", "corpus={corpus}&tab=Sentences&word={word}"),
    ("compare", "corpus={corpus}&space={model}&word={word}"),
    ("map", "space={model}&word={word}"),
    ("analogies", "space={model}&c={word}"),
    ("inside", "space={model}&inside=What+it+predicts&word={word}"),
    ("documents", "corpus={corpus}&query={word}"),
    ("lessons", "lesson=05-relatedness&step={step}"),
]
PUBLISHED = "corpus={corpus}&space={model}"
HEAVY_BUTTONS = r"Train.*|Excel|word2vec text.*"


async def browse(visitor, number, everyone, port, shared, words, clicks):
    chance = random.Random(number)
    await asyncio.sleep(PAUSE * number / len(everyone))
    async with visitor.connected(port):
        await visitor.open("corpus", f"corpus={everyone[number - 1].private}")
        if number < TRAININGS:
            corpus = shared["corpus"]
            await visitor.open("train", f"corpus={corpus}&epochs-skipgram-{corpus}={80 + number}")
            await visitor.press(visitor.buttons("Train")[0])
        for _ in range(clicks):
            await asyncio.sleep(PAUSE * chance.uniform(0.5, 1.5))
            page, query = chance.choice(VIEWS)
            query = query.format(word=chance.choice(words), step=chance.randint(1, 5), **shared)
            visitor.seconds.append(await visitor.open(page, query))
            if visitor.refusals():
                visitor.refused_clicks += 1


async def largest_forms(visitor, page, query):
    """Do the most that each tab of a page allows, and yield the tab's name when that is done."""
    await visitor.open(page, query)
    for tab in visitor.tabs or [""]:
        if tab:
            await visitor.open(page, query)
            await visitor.open_tab(tab)
        async for _ in visitor.pick_largest_values():
            # With every field at its largest a training is refused, so each step is tried.
            for button in visitor.buttons("Train"):
                await visitor.press(button)
            await asyncio.sleep(FIELD_PAUSE)
        for button in visitor.buttons(HEAVY_BUTTONS):
            await visitor.press(button)
        yield tab


async def strain(visitor, number, port, queries):
    """Each begins on another page, and they go on until the class ends."""
    pages = PAGES[2 + 2 * number :] + PAGES[: 2 + 2 * number]
    async with visitor.connected(port):
        for query in cycle(queries):
            for page in pages:
                async for _ in largest_forms(visitor, page, query):
                    visitor.tabs_strained += 1
                    await asyncio.sleep(HEAVY_PAUSE)


async def hold_class(port, visitors, heavy, shared, words, clicks):
    queries = [PUBLISHED.format(**shared), "corpus=wikipedia"]
    async with asyncio.timeout(120 + 3 * PAUSE * clicks), asyncio.TaskGroup() as group:
        straining = [
            group.create_task(strain(visitor, number, port, queries))
            for number, visitor in enumerate(heavy)
        ]
        browsing = [
            browse(visitor, number, visitors, port, shared, words, clicks)
            for number, visitor in enumerate(visitors)
        ]
        await asyncio.gather(*browsing)
        for task in straining:
            task.cancel()


def server_seconds(server):
    times = server.process.cpu_times()
    return times.user + times.system


async def time_forms(server, query):
    visitor = Visitor()
    rows = []
    async with visitor.connected(server.port):
        for page in PAGES:
            before = server_seconds(server)
            async for tab in largest_forms(visitor, page, query):
                seconds = server_seconds(server) - before
                megabytes = server.process.memory_info().rss / 1e6
                refusals = " ".join(visitor.refusals())[:100]
                rows.append((page or "home", tab, seconds, visitor.slowest, megabytes, refusals))
                visitor.slowest = 0.0
                before = server_seconds(server)
    header = ["Page", "Tab", "Server CPU (s)", "Slowest click (s)", "Server (MB)", "Refusal"]
    print_table(header, rows)


def time_class(server, shared, words, args):
    visitors = [Visitor() for _ in range(args.visitors - args.heavy)]
    heavy = [Visitor() for _ in range(args.heavy)]
    with Peak(server.process) as peak:
        asyncio.run(hold_class(server.port, visitors, heavy, shared, words, args.clicks))
    everyone = visitors + heavy
    seconds = [second for each in visitors for second in each.seconds]
    trained = sum(len(each.workspace.entries("models")) for each in visitors)
    crashes = server.log.read_text().count("Traceback") + sum(each.crashes for each in everyone)
    rows = {
        "Visitors who browse": len(visitors),
        "Visitors who pick the largest values": len(heavy),
        "Tabs that those went through": sum(each.tabs_strained for each in heavy),
        "Clicks of the others": len(seconds),
        "Trainings finished meanwhile": f"{trained} of {min(TRAININGS, len(visitors))}",
        "Median click (s)": float(np.median(seconds)),
        "95th percentile (s)": float(np.quantile(seconds, 0.95)),
        "Slowest (s)": max(seconds),
        "Errors": crashes,
        "Clicks refused": sum(each.refused_clicks for each in visitors),
        "Server's processor time (s)": server_seconds(server),
        "Memory of the server at the end (MB)": server.process.memory_info().rss / 1e6,
        "Peak memory with workers (MB)": peak.megabytes,
        "Visitors who saw their own data": sum(each.secret in each.seen for each in everyone),
        "Visitors who saw another's": sum(bool(each.seen - {each.secret}) for each in everyone),
    }
    print_table(["A class", "Result"], rows.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30, choices=range(5, 101), metavar="N")
    parser.add_argument("--heavy", type=int, default=3, choices=range(4), metavar="N")
    parser.add_argument("--clicks", type=int, default=12, choices=range(1, 61), metavar="N")
    parser.add_argument("--forms", action="store_true")
    args = parser.parse_args()
    compile_everything()
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        os.environ["LEXISCOPE_HOME"] = str(home)
        corpus = published().open().save(load_sample("sotu"), "Addresses").read()
        model = published().save(build_space(corpus, "skipgram"), "Their model")
        shared = {"corpus": corpus.id, "model": model.id}
        words = [word for word in model.read().labels[200:2000] if word.isalpha()]
        with Server(home, "--share", "--address", "127.0.0.1") as server:
            if args.forms:
                asyncio.run(time_forms(server, PUBLISHED.format(**shared)))
            else:
                time_class(server, shared, words, args)
        log = server.log.read_text()
    if "Traceback" in log:
        print(log[log.index("Traceback") :])


if __name__ == "__main__":
    main()
