"""The commands that a report quotes."""

from typing import Any

from lexiscope.engine.corpus.tokeniser import Tokeniser


def option_flags(options: dict[str, Any]) -> list[str]:
    """Options as they are typed after a command. One that is None is left out."""
    flags = []
    for name, value in options.items():
        flag = name.replace("_", "-")
        if isinstance(value, bool):
            flags.append(f"--{flag}" if value else f"--no-{flag}")
        elif value is not None:
            flags += [f"--{flag}={value}"] if str(value)[:1] == "-" else [f"--{flag}", str(value)]
    return flags


def tokeniser_flags(tokeniser: Tokeniser) -> list[str]:
    """The options that make a command cut text into words as this tokeniser does."""
    usual = Tokeniser()
    flags = ["--language", tokeniser.language]
    if tokeniser.numbers != usual.numbers:
        flags += ["--numbers", tokeniser.numbers]
    if tokeniser.extra_stop_words:
        flags.append(f"--stop-words={','.join(tokeniser.extra_stop_words)}")
    switches = {
        "--keep-case": not tokeniser.lower_case,
        "--drop-stop-words": tokeniser.drop_stop_words,
        "--stem": tokeniser.stem,
        "--keep-markup": tokeniser.keep_markup,
    }
    return flags + [flag for flag, is_on in switches.items() if is_on]
