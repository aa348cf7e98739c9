"""Language models: how did we get from rules to machines that write?"""

from lexiscope.pages.language_page.rules import rules_view
from lexiscope.pages.shared.address import open_tab

VIEWS = {
    "Rules": rules_view,
}

name, tab = open_tab(list(VIEWS))
with tab:
    VIEWS[name]()
