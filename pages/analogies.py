"""What do directions mean?"""

from lexiscope.pages.analogies_page.analogy import analogy_view, sum_view
from lexiscope.pages.analogies_page.by_hand_address import follow_by_hand_address
from lexiscope.pages.analogies_page.word_lists import (
    axes_view,
    bias_view,
    family_view,
    odd_one_view,
)
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.pickers import pick_space
from lexiscope.pages.shared.text import explained

TABS = {
    "Analogy": analogy_view,
    "Arithmetic": sum_view,
    "Families": family_view,
    "Axes": axes_view,
    "Bias test": bias_view,
    "Odd one out": odd_one_view,
}

follow_by_hand_address()
space = pick_space()
label, tab = open_tab(list(TABS))
with tab, explained():
    TABS[label](space)
