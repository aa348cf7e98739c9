"""A class on one server: python -m benchmarks.load

A new server on loopback publishes a corpus and a model. Visitors speak Streamlit's own WebSocket
messages, as their browsers would, and each opens a view every ten seconds. Five of them first queue
a training. A click is timed until its page has been sent; drawing it is the visitor's own work.
"""

import argparse
import asyncio
import os
import random
import secrets
import tempfile
import time
from pathlib import Path

import numpy as np
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.measure import Peak, print_table
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.jobs.warm_up import compile_everything
from lexiscope.engine.spaces.methods import build_space
from lexiscope.engine.workspace.people import Person, published
from tests.browser.driver import Server

PAUSE, TRAININGS = 10, 5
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
FAULTS = (b"Something went wrong", b"lx-notice lx-problem")


class Visitor:
    """Each has a private corpus with a secret name, which nobody else may ever be sent."""

    def __init__(self):
        self.cookie, self.secret = secrets.token_urlsafe(32), f"secret{secrets.token_hex(8)}"
        self.workspace = Person.with_cookie(self.cookie).workspace
        self.private = self.workspace.save(from_texts([self.secret]), self.secret).id
        self.seconds, self.faults, self.seen, self.buttons = [], 0, set(), {}

    async def ask(self, link, page, query, others, press=None):
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = page, query
        if press:
            message.rerun_script.widget_states.widgets.add(
                id=self.buttons[press], trigger_value=True
            )
        started = time.perf_counter()
        await link.send(message.SerializeToString())
        async for data in link:
            answer = ForwardMsg.FromString(data)
            self.faults += any(fault in data for fault in FAULTS)
            if b"secret" in data:
                self.seen |= {other.secret for other in others if other.secret.encode() in data}
            button = answer.delta.new_element.button
            self.buttons[button.label] = button.id
            if answer.HasField("script_finished") and answer.script_finished == 0:
                return time.perf_counter() - started
        raise ConnectionError("The server closed the connection.")

    async def browse(self, number, port, everyone, shared, words, clicks):
        chance, headers = random.Random(number), {"Cookie": f"lexiscope_visitor={self.cookie}"}
        await asyncio.sleep(PAUSE * number / len(everyone))
        address = f"ws://127.0.0.1:{port}/_stcore/stream"
        async with connect(address, additional_headers=headers, max_size=None, proxy=None) as link:
            await self.ask(link, "corpus", f"corpus={everyone[number - 1].private}", everyone)
            if number < TRAININGS:
                query = (
                    f"corpus={shared['corpus']}&epochs-skipgram-{shared['corpus']}={80 + number}"
                )
                await self.ask(link, "train", query, everyone)
                await self.ask(link, "train", query, everyone, "Train")
            for _ in range(clicks):
                await asyncio.sleep(PAUSE * chance.uniform(0.5, 1.5))
                page, query = chance.choice(VIEWS)
                query = query.format(word=chance.choice(words), step=chance.randint(1, 5), **shared)
                self.seconds.append(await self.ask(link, page, query, everyone))


async def hold_class(port, visitors, *plan):
    tasks = (each.browse(number, port, visitors, *plan) for number, each in enumerate(visitors))
    await asyncio.wait_for(asyncio.gather(*tasks), 120 + 2 * PAUSE * plan[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--visitors", type=int, default=30, choices=range(5, 101), metavar="N")
    parser.add_argument("--clicks", type=int, default=12, choices=range(1, 61), metavar="N")
    args = parser.parse_args()
    compile_everything()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LEXISCOPE_HOME"] = home = str(Path(folder, "home"))
        corpus = published().open().save(load_sample("sotu"), "Addresses").read()
        model = published().save(build_space(corpus, "skipgram"), "Their model")
        shared = {"corpus": corpus.id, "model": model.id}
        words = [word for word in model.read().labels[200:2000] if word.isalpha()]
        visitors = [Visitor() for _ in range(args.visitors)]
        with (
            Server(home, "--share", "--address", "127.0.0.1") as server,
            Peak(server.process) as peak,
        ):
            asyncio.run(hold_class(server.port, visitors, shared, words, args.clicks))
        tracebacks = server.log.read_text().count("Traceback")
        trained = sum(len(each.workspace.entries("models")) for each in visitors)
    seconds = [second for each in visitors for second in each.seconds]
    rows = {
        "Visitors": len(visitors),
        "Clicks": len(seconds),
        "Trainings finished meanwhile": f"{trained} of {TRAININGS}",
        "Median click (s)": float(np.median(seconds)),
        "95th percentile (s)": float(np.quantile(seconds, 0.95)),
        "Slowest (s)": max(seconds),
        "Errors": tracebacks + sum(each.faults for each in visitors),
        "Peak memory with workers (MB)": peak.megabytes,
        "Visitors who saw their own data": sum(each.secret in each.seen for each in visitors),
        "Visitors who saw another's": sum(bool(each.seen - {each.secret}) for each in visitors),
    }
    print_table(["A class", "Result"], rows.items())


if __name__ == "__main__":
    main()
