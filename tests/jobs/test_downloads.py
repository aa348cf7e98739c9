from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lexiscope.engine.costs import cost_of, is_quick
from lexiscope.engine.errors import Refusal
from lexiscope.engine.jobs.downloads import KEPT_FILES, download_in_memory, download_order
from lexiscope.engine.tables import table_bytes, write_table
from lexiscope.engine.workspace import people
from tests import jobs_fixtures as work
from tests.jobs_fixtures import FIRST, ended


def download(queue, function, *args):
    order = download_order(FIRST, "file.txt", function, args, None)
    return ended(queue.submit(FIRST, "Making", order))


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_only_a_small_table_is_written_by_the_server(suffix):
    def in_server(frame):
        return is_quick(cost_of(table_bytes, frame, suffix))

    assert in_server(pd.DataFrame(np.zeros((1000, 5))))
    assert in_server(pd.DataFrame({"text": []}))
    assert not in_server(pd.DataFrame(np.zeros((15_000, 200))))
    assert not in_server(pd.DataFrame({"text": ["long " * 6000] * 1000}))


def test_a_job_makes_the_same_file_as_the_server_and_keeps_it_private(queue, corpus):
    ticket = download(queue, work.write_words, corpus)
    made = (ticket.file.read_bytes(), ticket.entry.load())
    assert made == (b"b a c", ["Nothing was left out."])
    assert made == download_in_memory(work.write_words, (corpus,))
    assert ticket.asked and ticket.file.is_relative_to(FIRST.workspace.root)


def test_only_the_latest_files_are_kept(queue, corpus):
    files = [download(queue, work.write_words, corpus).file for _ in range(KEPT_FILES + 1)]
    assert [file.exists() for file in files] == [False, True, True, True]


def test_a_download_does_not_use_up_a_visitors_room(queue, corpus, monkeypatch):
    download(queue, work.write_words, corpus).file.write_bytes(bytes(200_000))
    limits = replace(people.VISITOR_LIMITS, disk_bytes=100_000)
    monkeypatch.setattr(people, "VISITOR_LIMITS", limits)
    FIRST.check_room()
    with pytest.raises(Refusal, match="may store"):
        FIRST.check_room(100_000)


def test_a_failed_download_gives_its_cause_and_leaves_no_file(queue):
    full = download(queue, work.fill_the_disk)
    assert "No space left on device" in full.problem
    assert list(full.file.parent.iterdir()) == []
    long = download(queue, table_bytes, pd.DataFrame({"text": ["a" * 40_000]}), "xlsx")
    assert long.problem == "Row 1 has a cell of 40,000 characters and Excel holds 32,767. Use CSV."


def test_a_table_is_not_written_under_the_name_of_another_format(tmp_path):
    with pytest.raises(Refusal, match=r"does not write \.xls"):
        write_table(pd.DataFrame({"a": [1]}), tmp_path / "x.xls")
    assert not (tmp_path / "x.xls").exists()
