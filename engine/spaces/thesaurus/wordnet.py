"""Princeton's WordNet, from its database files: in a folder, in an archive, or fetched."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from lexiscope.engine.corpus.formats.text import to_utf8
from lexiscope.engine.corpus.sources import Source, Unpacker, Upload, list_files
from lexiscope.engine.downloading import download
from lexiscope.engine.errors import Refusal
from lexiscope.engine.progress import Progress, portion, quiet
from lexiscope.engine.spaces.space import Space
from lexiscope.engine.spaces.thesaurus.concepts import Concept, thesaurus_space

ADDRESS = "https://raw.githubusercontent.com/nltk/nltk_data/gh-pages/packages/corpora/wordnet.zip"
CREDIT = "WordNet 3.0, Princeton University, from NLTK's data on GitHub."
MEGABYTES = 11
FILES = ("data.noun", "data.verb", "data.adj", "data.adv")
KIND_OF = ("@", "@i")
SIMILAR = "&"  # what a satellite adjective has in place of a broader concept


def senses(text: str) -> Iterator[tuple[str, Concept, str]]:
    """The key, concept and gloss of each line of a data file. The licence's lines are indented."""
    for line in text.splitlines():
        if line and not line.startswith(" "):
            fields, _, gloss = line.partition(" | ")
            offset, _, part, size, *rest = fields.split()
            count = 2 * int(size, 16)
            terms = [re.sub(r"\(\w+\)$", "", term) for term in rest[:count:2]]
            links = rest[count + 1 : count + 1 + 4 * int(rest[count])]
            parents = [
                _key(*links[at + 1 : at + 3])
                for at in range(0, len(links), 4)
                if links[at] in KIND_OF or (links[at], part) == (SIMILAR, "s")
            ]
            name = f"{terms[0].replace('_', ' ')}: {gloss.partition(';')[0].strip()}"
            yield _key(offset, part), Concept(name, terms, parents), gloss


def _key(offset: str, part: str) -> str:
    return offset + part.replace("s", "a")


def read_wordnet(sources: Sequence[Source], progress: Progress = quiet) -> Space | None:
    """None if there is no WordNet data file among the sources."""
    concepts: dict[str, Concept] = {}
    unpacker = Unpacker()
    for source in list_files(sources):
        for file in unpacker.unpack(source):
            name = PurePosixPath(file.name).name
            if name in FILES:
                progress(min(0.7, len(concepts) / 160_000), f"Reading {name}")
                concepts |= _concepts_in(file, name)
    progress(0.7, "Linking the senses")
    return thesaurus_space(concepts) if concepts else None


def _concepts_in(file: Upload, name: str) -> dict[str, Concept]:
    try:
        text = to_utf8(file.data, []).decode()
        return {key: concept for key, concept, _ in senses(text)}
    except (Refusal, ValueError, IndexError, TypeError) as problem:
        raise Refusal(f"{name} is damaged. Copy WordNet's files again.") from problem


def fetch_wordnet(progress: Progress = quiet, address: str = ADDRESS) -> Space:
    data = bytearray()
    with download(address, "WordNet") as response:
        while block := response.read(1 << 18):
            data += block
            progress(min(0.5, len(data) / 2e6 / MEGABYTES), "Downloading")
        space = read_wordnet([Upload("wordnet.zip", bytes(data))], portion(progress, 0.5, 1))
        if space is None:
            raise Refusal("The archive holds none of WordNet's data files.")
    return space
