"""Sending the browser all that a fragment drew, however soon it runs again."""

from streamlit.runtime.forward_msg_queue import ForwardMsgQueue

_clear = ForwardMsgQueue.clear


def send_fragments_whole() -> None:
    """When a fragment reruns, Streamlit drops its unsent elements, but not those of a fragment
    inside it. The browser is then sent a fifth element with no fourth, and the page goes blank.

    With this, a fragment's rerun drops nothing, as if the queue had just been sent.
    """
    ForwardMsgQueue.clear = _clear_unless_for_fragments  # type: ignore[method-assign]


def _clear_unless_for_fragments(
    self: ForwardMsgQueue,
    retain_lifecycle_msgs: bool = False,
    fragment_ids_this_run: list[str] | None = None,
) -> None:
    if fragment_ids_this_run:
        fragment_ids_this_run = []
    _clear(self, retain_lifecycle_msgs, fragment_ids_this_run)
