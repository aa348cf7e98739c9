"""A hall of phones on one server: python -m benchmarks.hall

A new server on loopback, a lecturer on the real Lessons page, and phones that ask for their state
as often as the phone page does. All vote within a few seconds: each changes its vote, and sends
the last one twice. A delay runs from the lecturer's click until the last phone has the news.
"""

import argparse
import asyncio
import json
import random
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

from websockets.asyncio.client import connect

from benchmarks.measure import print_table
from benchmarks.visitors import Visitor
from tests.browser.driver import Server

POLL_PAUSE = 0.7  # as in pages/static/hall-polling.js
ARRIVING_SECONDS = 5
PATIENCE = 120


class Lecturer(Visitor):
    def __init__(self):
        self.seen = set()
        self.crashes = 0
        self.slowest = 0.0


class Phone:
    cookie = ""
    state = None

    def __init__(self, port):
        self.port = port

    async def request(self, path, content=None, accept="*/*"):
        body = json.dumps(content) if content else ""
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(
            f"{'POST' if content else 'GET'} /{path} HTTP/1.0\r\nHost: localhost\r\n"
            f"Accept: {accept}\r\nCookie: {self.cookie}\r\n"
            f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
        )
        head, _, reply = (await reader.read()).decode().partition("\r\n\r\n")
        writer.close()
        assert head.split()[1] == "200", reply
        if given := re.search(r"lexiscope_visitor=[^;]+", head):
            self.cookie = given[0]
        return reply

    async def follow(self):
        await asyncio.sleep(random.uniform(0, POLL_PAUSE))
        await self.request("hall", accept="text/html")
        while True:
            self.state = json.loads(await self.request("hall/state"))
            await asyncio.sleep(POLL_PAUSE)

    async def vote(self):
        await asyncio.sleep(random.uniform(0, ARRIVING_SECONDS))
        poll = self.state["poll"]
        first, last = random.sample(poll["choices"], 2)
        for guess in (first, last, last):
            await self.request("hall/vote", {"poll": poll["id"], "guess": guess})
        return last


async def until_all(phones, has_news):
    async with asyncio.timeout(PATIENCE):
        while not all(phone.state and has_news(phone.state) for phone in phones):
            await asyncio.sleep(0.01)


async def click(lecturer, label, phones, has_news):
    started = time.perf_counter()
    await asyncio.gather(lecturer.press(lecturer.buttons(label)[0]), until_all(phones, has_news))
    return time.perf_counter() - started


async def lecture(server, count):
    lecturer = Lecturer()
    phones = [Phone(server.port) for _ in range(count)]
    async with connect(
        f"ws://127.0.0.1:{server.port}/_stcore/stream",
        additional_headers={"Cookie": f"lexiscope_owner={server.key}"},
        max_size=None,
        proxy=None,
    ) as lecturer.link:
        await lecturer.open("lessons", "present=1")
        following = [asyncio.create_task(phone.follow()) for phone in phones]
        await until_all(phones, lambda state: state["poll"])
        started = time.perf_counter()
        cast = Counter(await asyncio.gather(*(phone.vote() for phone in phones)))
        voting = time.perf_counter() - started
        revealing = await click(lecturer, "Reveal", phones, lambda state: state["poll"]["tally"])
        tally = Counter({label: votes for label, votes, _ in phones[0].state["poll"]["tally"]})
        page = "".join(element.body for element in lecturer.widgets("html"))
        projected = [int(votes) for votes in re.findall(r"</span><b>(\d+)</b>", page)]
        assert projected == list(tally.values()), "the projector and the phones disagree"
        moving = await click(
            lecturer, "Next", phones, lambda state: "step 2 " in state["step"]["heading"]
        )
        for task in following:
            task.cancel()
    return [count, voting, (cast - tally).total(), (tally - cast).total(), revealing, moving]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--phones", type=int, default=100)
    count = parser.parse_args().phones
    random.seed(1)
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "home", "--share", "--address", "127.0.0.1") as server,
    ):
        row = asyncio.run(lecture(server, count))
    header = ["Phones", "All voted (s)", "Lost", "Counted twice", "Tally (s)", "Next step (s)"]
    print_table(header, [row])


if __name__ == "__main__":
    main()
