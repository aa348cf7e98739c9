"""A live map, and the link by which a panel marks its points and hears of clicks."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np
import streamlit as st

from lexiscope.engine.flows.maps import live_scene
from lexiscope.pages.server.maps import offer_map
from lexiscope.pages.shared.browser_choices import follow_browser
from lexiscope.pages.shared.computing import require
from lexiscope.pages.shared.maps.picks import Pick, marks_of, was_made_on
from lexiscope.pages.shared.maps.shown import ShownMap
from lexiscope.pages.shared.reporting import repeat, report
from lexiscope.pages.shared.results import component
from lexiscope.pages.shared.stale_values import came_with_a_poll, sent_by
from lexiscope.pages.shared.visitor import person

CAMERA = "camera"
LONGEST_LINE = 200


@dataclass(frozen=True)
class ListLine:
    """A line of the panel's list, with a `bar` from 0 to 1 behind it. A click makes its `pick`."""

    text: str
    value: str
    bar: float
    pick: Pick
    faint: bool = False


def draw_map(shown: ShownMap, name: str, height: int) -> None:
    scene = require("Drawing", live_scene, shown.result, height)
    report().add_figure(name, scene.still)
    repeat(name, "{}.figure", shown.call)
    data = {"name": name, "id": scene.id, "spec": scene.spec, "height": height}
    data["marks"] = marks_of(shown)
    if scene.large:
        items = shown.result.positions.items
        st.session_state[f"offer-{name}"] = offer_map(person(), scene.id, scene.spec, items)
        data["spec"] = None
    with st.container(gap=None):
        component("map")(data=data, key=f"chart-{name}", height=height)
        follow_browser(CAMERA, name)


def link_panel(
    shown: ShownMap,
    name: str,
    on_pick: Callable[[Pick], None],
    lines: Sequence[ListLine] = (),
    *,
    main: Iterable[int] = (),
    near: Iterable[int] = (),
    chosen: Iterable[int] = (),
    linked: bool = True,
    cluster: int | None = None,
    cluster_name: str | None = None,
) -> None:
    """Call this in a fragment. The map marks the `main` row and the `near` ones, and lights up
    the `chosen`. If `linked`, it also joins near to main with lines, and flies to them.

    While the box for the name of `cluster` holds anything but `cluster_name`, downloads wait.
    """
    key = f"link-{name}"

    def picked() -> None:
        sent = sent_by(key, "pick")
        if not sent:
            return
        pick = Pick(**sent["pick"])
        if was_made_on(shown, pick, sent["marks"]):
            on_pick(pick)
        # A click in the same instant as a report of the zoom is sent with it, to its fragment.
        if came_with_a_poll():
            st.rerun()

    focus = {
        "main": [int(row) for row in main],
        "near": [int(row) for row in near],
        "chosen": np.fromiter(chosen, np.intp).tolist(),
        "linked": linked,
    }
    data = {
        "name": name,
        "lines": [_line_data(line) for line in lines],
        "focus": focus,
        "marks": marks_of(shown),
        "cluster": cluster,
        "clusterName": cluster_name,
    }
    component("map-link")(data=data, key=key, on_pick_change=picked)


def _line_data(line: ListLine) -> dict[str, Any]:
    return asdict(line) | {"text": line.text[:LONGEST_LINE], "bar": max(float(line.bar), 0)}
