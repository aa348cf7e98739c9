"""Inside word2vec: what does one training step do?"""

from lexiscope.pages.inside_page.player import training_view
from lexiscope.pages.inside_page.views import predictions_view, speed_ups_view
from lexiscope.pages.shared.address import open_tab
from lexiscope.pages.shared.pickers import pick_corpus, pick_space

TRAINING, PREDICTIONS, SPEED_UPS = TABS = ("Step by step", "What it predicts", "Three speed-ups")

name, tab = open_tab(TABS, "inside")
with tab:
    if name == TRAINING:
        training_view()
    elif name == PREDICTIONS:
        predictions_view(pick_space())
    else:
        speed_ups_view(pick_corpus())
