"""What the projector shows beside a step's text, which phones fetch once for each change."""

import msgspec
import plotly.graph_objects as go

from lexiscope.engine.fingerprint import fingerprint
from lexiscope.engine.hall.database import database
from lexiscope.engine.hall.stage import Stage, current_stage
from lexiscope.engine.lessons.exhibit import Outcome
from lexiscope.engine.lessons.pictures import Picture


class Figures(msgspec.Struct):
    """`plots` has Plotly's JSON under each figure's name, and `picture` is a data address."""

    plots: dict[str, str] = {}
    reading: str = ""
    picture: str = ""


def share_outcome(stage: Stage, outcome: Outcome) -> None:
    """A player's still is the end of its training, so it waits for the answer."""
    pictures = dict(outcome.pictures)
    if stage.revealed or not stage.poll:
        pictures |= outcome.stills
    plots = {
        name: picture.to_json(validate=False)
        for name, picture in pictures.items()
        if isinstance(picture, go.Figure)
    }
    _share(stage, Figures(plots, outcome.reading))


def share_picture(stage: Stage, picture: Picture) -> None:
    _share(stage, Figures(picture=picture.address()))


def _share(stage: Stage, shown: Figures) -> None:
    content = msgspec.json.encode(shown)
    row = (fingerprint(stage.query), fingerprint(content), content)
    with database() as db:
        db.execute("REPLACE INTO figures VALUES (1, ?, ?, ?)", row)


def figures_version(stage: Stage) -> str:
    """Empty until the projector has drawn this step with these inputs."""
    with database() as db:
        query = "SELECT version FROM figures WHERE stage = ?"
        row = db.execute(query, (fingerprint(stage.query),)).fetchone()
    return row[0] if row else ""


def current_figures() -> bytes:
    """As JSON."""
    with database() as db:
        stage = current_stage()
        if stage is None or not figures_version(stage):
            return msgspec.json.encode(Figures())
        return bytes(db.execute("SELECT content FROM figures").fetchone()[0])
