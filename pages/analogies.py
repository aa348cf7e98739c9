"""What do directions mean?"""

from lexiscope.pages.analogies_page.analogy import analogy_view, sum_view
from lexiscope.pages.analogies_page.axes import axes_view, odd_one_view, weat_view
from lexiscope.pages.analogies_page.families import by_hand_view, family_view
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.pickers import pick_space
from lexiscope.pages.shared.text import explained

TABS = {
    "Analogy": analogy_view,
    "Arithmetic": sum_view,
    "Families": family_view,
    "Axes": axes_view,
    "Bias test": weat_view,
    "Odd one out": odd_one_view,
    "By hand": lambda _: by_hand_view(),
}

space = pick_space()
label, tab = open_tab(list(TABS))
with tab, explained():
    TABS[label](space)
