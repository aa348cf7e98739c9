"""What is left in Streamlit's queue for the browser when another run starts."""

import pytest
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.runtime.forward_msg_queue import ForwardMsgQueue

from lexiscope.pages.server.whole_fragments import send_fragments_whole


def element(place, fragment):
    message = ForwardMsg()
    message.metadata.delta_path[:] = [0, place]
    message.delta.new_element.text.body = "text"
    message.delta.fragment_id = fragment
    return message


def places(queue):
    return [message.metadata.delta_path[1] for message in queue.flush()]


@pytest.fixture
def queue(monkeypatch):
    """A panel's element, and after it one of a fragment inside the panel."""
    monkeypatch.setattr(ForwardMsgQueue, "clear", ForwardMsgQueue.clear)  # put back afterwards
    send_fragments_whole()
    unsent = ForwardMsgQueue()
    unsent.enqueue(element(0, "panel"))
    unsent.enqueue(element(1, "downloads"))
    return unsent


def test_a_fragments_rerun_leaves_no_gap_and_draws_after_what_is_unsent(queue):
    queue.clear(retain_lifecycle_msgs=True, fragment_ids_this_run=["panel"])
    queue.enqueue(element(0, "panel"))
    assert places(queue) == [0, 1, 0]


def test_a_whole_pages_rerun_still_drops_what_is_unsent(queue):
    queue.clear(retain_lifecycle_msgs=True)
    assert places(queue) == []
