"""A call to the hall for a sentence or a word. Each reply waits for the lecturer's verdict."""

import time
from typing import NamedTuple

from lexiscope.engine.errors import Refusal
from lexiscope.engine.hall.database import database, erase_deleted, one_line

LONGEST = {"sentence": 200, "word": 40}  # characters
LONGEST_PROMPT = 200
PAUSE_SECONDS = 5
MOST_EACH = 5
MOST_IN_ALL = 2000
WAITING = "waiting"
ACCEPTED = "accepted"
DECLINED = "declined"


class Call(NamedTuple):
    id: int
    kind: str
    prompt: str
    is_open: bool

    @property
    def limits(self) -> str:
        return (
            f"Up to {LONGEST[self.kind]} characters, {MOST_EACH} answers each, "
            f"and one every {PAUSE_SECONDS} seconds."
        )


class Reply(NamedTuple):
    id: int
    text: str
    status: str


def ask(kind: str, prompt: str) -> None:
    prompt = one_line(prompt.strip() or f"Send a {kind}.", "a request", LONGEST_PROMPT)
    with database() as db:
        if current_call():
            raise Refusal("Delete the answers to the last request first.")
        db.execute("INSERT INTO calls VALUES (NULL, ?, ?, TRUE)", (kind, prompt))


def current_call() -> Call | None:
    with database() as db:
        row = db.execute("SELECT id, kind, prompt, is_open FROM calls").fetchone()
    return Call(*row) if row else None


def set_open(*, is_open: bool) -> None:
    with database() as db:
        db.execute("UPDATE calls SET is_open = ?", (is_open,))


def delete_call() -> None:
    with database() as db:
        db.execute("DELETE FROM calls")
        db.execute("DELETE FROM replies")
    erase_deleted()


def reply(visitor: str, call_id: int, text: str) -> None:
    with database() as db:
        call = current_call()
        if call is None or call.id != call_id or not call.is_open:
            raise Refusal("The lecturer is no longer taking answers to that.")
        text = one_line(text, f"a {call.kind}", LONGEST[call.kind])
        if call.kind == "word" and " " in text:
            raise Refusal("Send one word, with no spaces.")
        query = "SELECT text, at FROM replies WHERE call = ? AND visitor = ?"
        sent = dict(db.execute(query, (call.id, visitor)))
        if text in sent:
            raise Refusal("You have sent that already.")
        if len(sent) >= MOST_EACH:
            raise Refusal(f"You have sent {MOST_EACH} answers, which is the most for one person.")
        if time.time() - max(sent.values(), default=0) < PAUSE_SECONDS:
            raise Refusal(f"Wait {PAUSE_SECONDS} seconds between answers, then send it again.")
        if db.execute("SELECT count(*) FROM replies").fetchone()[0] >= MOST_IN_ALL:
            raise Refusal(f"The hall has sent {MOST_IN_ALL:,} answers, which is the most.")
        row = (call.id, visitor, text, WAITING, time.time())
        db.execute("INSERT INTO replies VALUES (NULL, ?, ?, ?, ?, ?)", row)


def replies() -> list[Reply]:
    """Oldest first, and without their senders."""
    with database() as db:
        return [Reply(*row) for row in db.execute("SELECT id, text, status FROM replies")]


def sent_by(visitor: str, call: Call) -> list[str]:
    with database() as db:
        query = "SELECT text FROM replies WHERE call = ? AND visitor = ? ORDER BY id"
        return [text for (text,) in db.execute(query, (call.id, visitor))]


def accepted() -> list[str]:
    return [each.text for each in replies() if each.status == ACCEPTED]


def judge(ids: list[int], *, accept: bool) -> None:
    """By id, so that a reply that has only just arrived is never accepted unread."""
    status = ACCEPTED if accept else DECLINED
    with database() as db:
        db.executemany("UPDATE replies SET status = ? WHERE id = ?", [(status, id) for id in ids])
