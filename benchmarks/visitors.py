"""Visitors who speak Streamlit's own WebSocket messages, as their browsers would."""

import html
import re
import secrets
import time
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.workspace.people import Person

CRASHES = (b"Something went wrong", b"failed unexpectedly")
REFUSAL = re.compile(r'lx-notice lx-problem">(.*?)</div>', re.DOTALL)
RANGE = re.compile(r"must be from \S+ to ([\d,.e+-]+), not")
LESS_WORK = re.compile("Minimum|Smallest")  # the largest of these leaves nothing to do
TOO_LARGE = 1e13
MOST_FIELDS = 40


class Visitor:
    """Each has a private corpus with a secret name, which nobody else may ever be sent."""

    def __init__(self):
        self.cookie = secrets.token_urlsafe(32)
        self.secret = f"secret{secrets.token_hex(8)}"
        self.workspace = Person.with_cookie(self.cookie).workspace
        self.private = self.workspace.save(from_texts([self.secret]), self.secret).id
        self.seconds = []
        self.slowest = 0.0
        self.tabs_strained = 0
        self.crashes = 0
        self.refused_clicks = 0
        self.seen = set()

    @asynccontextmanager
    async def connected(self, port):
        address = f"ws://127.0.0.1:{port}/_stcore/stream"
        headers = {"Cookie": f"lexiscope_visitor={self.cookie}"}
        options = {"max_size": None, "proxy": None, "ping_interval": None}
        async with connect(address, additional_headers=headers, **options) as self.link:
            yield

    async def open(self, page, query):
        """Go to an address. Returns the seconds until its page has been sent."""
        self.page = page
        self.query = query
        return await self._rerun([], is_new_address=True)

    async def change(self, states):
        return await self._rerun(states, is_new_address=False)

    async def press(self, button):
        return await self.change([WidgetState(id=button.id, trigger_value=True)])

    async def open_tab(self, label):
        return await self.change([WidgetState(id=self.tab_bar, string_value=label)])

    def widgets(self, kind):
        """Those of this kind on the page as it was last sent."""
        return [getattr(element, kind) for element in self.elements if element.HasField(kind)]

    def buttons(self, pattern):
        return [button for button in self.widgets("button") if re.fullmatch(pattern, button.label)]

    def refusals(self):
        found = (REFUSAL.search(element.body) for element in self.widgets("html"))
        return [html.unescape(match[1]) for match in found if match]

    async def pick_largest_values(self):
        """Field by field, yielding after each. A value that is refused is taken back."""
        done = set()
        for _ in range(MOST_FIELDS):
            states = [state for state in self._largest_states() if state.id not in done]
            if not states:
                return
            state = states[0]
            done.add(state.id)
            before = self.query
            refused_before = set(self.refusals())
            await self.change([state])
            for match in filter(None, map(RANGE.search, self.refusals())):
                state.double_value = float(match[1].replace(",", ""))
                await self.change([state])
            if set(self.refusals()) - refused_before:
                await self.open(self.page, before)
            yield

    def _largest_states(self):
        """A number box does not show its limit, which is learnt from the refusal of more."""
        for box in self.widgets("multiselect"):
            chosen = list(dict.fromkeys([*box.raw_values, *box.options]))
            chosen = chosen[: box.max_selections or None]
            yield WidgetState(id=box.id, string_array_value={"data": chosen})
        for box in self.widgets("selectbox"):
            if len(box.options) > 1 and all(re.match(r"\d|All", item) for item in box.options):
                yield WidgetState(id=box.id, string_value=box.options[-1])
        for slider in self.widgets("slider"):
            if slider.options:
                yield WidgetState(id=slider.id, string_array_value={"data": slider.options[-1:]})
            else:
                yield WidgetState(id=slider.id, double_array_value={"data": [slider.max]})
        for box in self.widgets("number_input"):
            if not LESS_WORK.search(box.label):
                yield WidgetState(id=box.id, double_value=box.max if box.has_max else TOO_LARGE)

    async def _rerun(self, states, is_new_address):
        message = BackMsg()
        message.rerun_script.page_name = self.page
        message.rerun_script.query_string = self.query
        message.rerun_script.is_history_navigation = is_new_address
        message.rerun_script.widget_states.widgets.extend(states)
        started = time.perf_counter()
        await self.link.send(message.SerializeToString())
        async for data in self.link:
            answer = ForwardMsg.FromString(data)
            self._read(answer, data)
            is_finished = answer.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY
            if answer.HasField("script_finished") and is_finished:
                seconds = time.perf_counter() - started
                self.slowest = max(self.slowest, seconds)
                return seconds
        raise ConnectionError("The server closed the connection.")

    def _read(self, answer, data):
        if any(crash in data for crash in CRASHES):
            self.crashes += 1
        self.seen.update(secret.decode() for secret in re.findall(rb"secret[0-9a-f]{16}", data))
        if answer.HasField("new_session"):
            self.elements = []
            self.tabs = []
            self.tab_bar = None
        elif answer.HasField("page_info_changed"):
            self.query = answer.page_info_changed.query_string
        elif answer.delta.HasField("new_element"):
            self.elements.append(answer.delta.new_element)
        elif answer.delta.add_block.HasField("tab_container"):
            self.tab_bar = answer.delta.add_block.tab_container.id
        elif answer.delta.add_block.HasField("tab"):
            self.tabs.append(answer.delta.add_block.tab.label)
