"""How do two groups or periods differ, and where does the text say so?"""

from contextlib import suppress

from lexiscope.pages.groups_page.change import change_view
from lexiscope.pages.groups_page.concordance import concordance_view
from lexiscope.pages.groups_page.keywords import keywords_view
from lexiscope.pages.groups_page.over_time import over_time_view
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.candidates import NotReady
from lexiscope.pages.shared.text import explained

TABS = {
    "Keywords": keywords_view,
    "Over time": over_time_view,
    "Change of meaning": change_view,
    "Concordance": concordance_view,
}

label, tab = open_tab(list(TABS))
with tab, explained(), suppress(NotReady):
    TABS[label]()
