"""Clicks that are made while the answers to earlier ones are still on their way."""

from playwright.sync_api import expect

from lexiscope.engine.workspace.decisions.groupings import NamedGrouping
from lexiscope.engine.workspace.store import Workspace

PICK = "async (pick) => (await import('./scripts/map-link.js')).channel('Map').send(pick)"


class SlowNetwork:
    """Between `hold` and `release`, the server hears the page but the page hears nothing."""

    def __init__(self, page):
        self.page = page
        self.held = None
        page.route_web_socket("**/stream", self.connect)

    def connect(self, socket):
        self.socket = socket
        socket.connect_to_server().on_message(self.answer)

    def answer(self, message):
        if self.held is None:
            self.socket.send(message)
        else:
            self.held.append(message)

    def hold(self):
        self.held = []

    def wait_for_answer(self):
        """Until the server has said something, and then fallen silent."""
        before = heard = len(self.held)
        while len(self.held) == before or len(self.held) > heard:
            heard = len(self.held)
            self.page.wait_for_timeout(500)

    def release(self):
        while self.held:
            self.socket.send(self.held.pop(0))
            self.page.wait_for_timeout(3)
        self.held = None


def test_a_cluster_is_picked_again_before_other_picks_are_drawn(tab, server):
    network = SlowNetwork(tab.page)
    page = tab.open("map?space=showcase")
    page.evaluate(PICK, {"cluster": 0})
    expect(page.get_by_role("textbox", name="Cluster name")).to_be_visible()
    listed = tab.settle().locator(".lx-map-list span").all_inner_texts()
    network.hold()
    for pick in ({"row": 500}, {"row": 501}, {"row": 502}, {"cluster": 0}):
        page.evaluate(PICK, pick)
        network.wait_for_answer()
    network.release()
    tab.settle()
    expect(page.locator(".lx-map-list span")).to_have_text(listed)
    assert not Workspace(server.home).decisions(NamedGrouping)


def test_a_player_reports_its_place_while_another_tab_is_being_drawn(tab):
    page = tab.open("inside")
    page.evaluate(
        """async () => {
          const { keep } = await import('./scripts/address.js');
          const send = WebSocket.prototype.send;
          const requests = [];
          WebSocket.prototype.send = function (request) {
            if (requests.push(request) < 2) return;
            WebSocket.prototype.send = send;
            this.send(requests[0]);
            setTimeout(() => this.send(requests[1]), 15);
          };
          document.querySelectorAll('[role=tab]')[1].click();
          keep('at', document.body, () => '2');
        }"""
    )
    expect(page.locator(".main-svg").first).to_be_visible()
    tab.settle()


def test_a_name_cannot_go_to_the_cluster_that_was_just_left(tab):
    network = SlowNetwork(tab.page)
    page = tab.open("map?space=showcase&points=First+500")
    box = page.get_by_role("textbox", name="Cluster name")
    page.evaluate(PICK, {"cluster": 0})
    expect(box).to_be_editable()
    tab.settle()
    network.hold()
    page.evaluate(PICK, {"cluster": 1})
    expect(box).not_to_be_editable()
    network.release()
    expect(box).to_be_editable()
    page.evaluate(PICK, {"cluster": 1})
    tab.settle()
    expect(box).to_be_editable()
