"""A pretrained model's guesses, beside those of the models of the user's corpus."""

from lexiscope.engine.flows.pretrained.guesses import DRAWN_FROM, fill_blank, next_tokens
from lexiscope.engine.spaces.transformers.model_folders import BERT, GPT2
from lexiscope.pages.shared.computing import compute
from lexiscope.pages.shared.model_offers import can_run, offer_model
from lexiscope.pages.shared.reporting import step
from lexiscope.pages.shared.results import show_figure, show_sentence
from lexiscope.pages.shared.text import explained, say


def next_token_view(text: str, temperature: float = 1.0, seed: int = 1) -> None:
    if not can_run(GPT2):
        say("DistilGPT2 is a transformer that learnt to guess the next token of web pages.")
        offer_model(GPT2)
        return
    with explained():
        result = compute("Asking DistilGPT2", next_tokens, text, temperature, seed)
        if result is not None:
            options = {"temperature": temperature, "seed": seed}
            call = step("distilgpt2", "lx.next_token({}, {options})", text, **options)
            show_figure(result, call, "DistilGPT2's guesses")
            show_sentence(result, call)
            say(f"It draws each token from its {DRAWN_FROM} likeliest.", "quiet")


def blank_view(text: str) -> None:
    if not can_run(BERT):
        say("DistilBERT is a transformer that learnt to fill blanks in books and Wikipedia.")
        offer_model(BERT)
        return
    with explained():
        result = compute("Asking DistilBERT", fill_blank, text)
        if result is not None:
            call = step("distilbert", "lx.fill_blank({})", text)
            show_figure(result, call, "DistilBERT's guesses")
            show_sentence(result, call, style="quiet")
