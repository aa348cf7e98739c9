"""Language models: how did we get from rules to machines that write?"""

from lexiscope.pages.language_page.attention import attention_view
from lexiscope.pages.language_page.next_word import next_word_view
from lexiscope.pages.language_page.rules import rules_view
from lexiscope.pages.language_page.subwords import subwords_view
from lexiscope.pages.language_page.word_in_context import word_in_context_view
from lexiscope.pages.shared.address import open_tab

VIEWS = {
    "Rules": rules_view,
    "Subwords": subwords_view,
    "Next word": next_word_view,
    "Word in context": word_in_context_view,
    "Attention": attention_view,
}

name, tab = open_tab(list(VIEWS))
with tab:
    VIEWS[name]()
