"""Which model is better, can I trust it, and what changed between two?"""

from contextlib import suppress

from lexiscope.pages.evaluate_page.change import change_view
from lexiscope.pages.evaluate_page.leaderboard import leaderboard_view
from lexiscope.pages.evaluate_page.sweep import sweep_view
from lexiscope.pages.evaluate_page.trust import trust_view
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.candidates import NotReady
from lexiscope.pages.shared.text import explained

TABS = {
    "Leaderboard": leaderboard_view,
    "Settings sweep": sweep_view,
    "Can I trust this neighbour?": trust_view,
    "Change of meaning": change_view,
}

label, tab = open_tab(list(TABS))
with tab, explained(), suppress(NotReady):
    TABS[label]()
