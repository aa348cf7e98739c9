"""Which model is better, and can I trust it?"""

from contextlib import suppress

from lexiscope.pages.evaluate_page.leaderboard import leaderboard_view
from lexiscope.pages.evaluate_page.moved import forward_change_of_meaning
from lexiscope.pages.evaluate_page.sweep import sweep_view
from lexiscope.pages.evaluate_page.trust import trust_view
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.candidates import NotReady
from lexiscope.pages.shared.text import explained

TABS = {
    "Leaderboard": leaderboard_view,
    "Settings sweep": sweep_view,
    "Can I trust this neighbour?": trust_view,
}

forward_change_of_meaning()
label, tab = open_tab(list(TABS))
with tab, explained(), suppress(NotReady):
    TABS[label]()
