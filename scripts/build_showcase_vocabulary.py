"""Take slurs and obscenities out of the showcase: python -m scripts.build_showcase_vocabulary CUSS

CUSS is `index.js` of the npm package cuss 2.2.0 (MIT), which rates English words by how surely they
offend. A word goes if cuss is sure of it, unless its usual sense in our text is an ordinary one.
Others were found by reading the neighbours of the words for groups of people. Those are written in
ROT13, so that nobody meets them by chance. No other word's vector changes.
"""

import argparse
import codecs
import json
import re
from pathlib import Path

import numpy as np

from lexiscope.engine.analysis.projection.shipped_map import save_map
from lexiscope.engine.files import atomic_write
from lexiscope.engine.spaces.showcase import SHOWCASE, load_showcase

ORDINARY = """
booby booty bung bunghole chug chunky cocky diddle dope dumb faeces fatah flange fu gables haji ho
homo idiot jig jigger kumquat limy looser loser muff niggle niggling nip pansies pansy prick puke
puss reefer rigger sexed slave sooty spit spitter stringer stupid sucker tang tinker tinkers usama
vomit welfare whiz willie yank
"""
FOUND_BY_READING = """
avccbarfr avttneqyl cbcrel cbcvfu cebpherff chffl cncvfg cvffrgu dhnqebba ebzvfu fbqbzvgr fcnfgvp
fgehzcrg fuvg fyhggvfu fynggrea fynggreayl genvgerff grezntnag gvgf iventb jrapu juberf juberqbz
juberqbzf juberzbatre juberznfgre jubevat nob nqhygrerff obbo ohfuzna onjq ovgpu pbpx pergva pnssre
pyvg qlxr sneg snt tvcfl tvcfvrf ubggragbg ubvqra uneybg uneybgel uneybgf uvaqbbf uvaqbbvfz
vzorpvyr wrjel zbatbybvq zbfyrzf zbunzzrqna zbunzzrqnaf zbunzzrqnavfz zbxr zhffhyzna znubzrg znzzl
zrfgvmb zvpx zvqtrg zvyxfbc
"""


def unwanted_words(cuss: Path) -> set[str]:
    sure = re.findall(r"^\s+'?([^':\n]+)'?: 2,?$", cuss.read_text("utf-8"), re.MULTILINE)
    if not sure:
        raise SystemExit(f"{cuss} is not the index.js of cuss.")
    found = codecs.decode(FOUND_BY_READING, "rot13").split()
    return (set(sure) - set(ORDINARY.split())) | set(found)


def remove_words(unwanted: set[str]) -> int:
    """Drop these words and their possessives from the stored file, with no second rounding."""
    with np.load(SHOWCASE) as file:
        stored = dict(file)
    description = json.loads(stored["description"].tobytes())
    labels = description["labels"]
    kept = np.array([label.removesuffix("'s") not in unwanted for label in labels])
    if not kept[: stored["snapshots"].shape[1]].all():
        raise SystemExit("One of the commonest words is on the list. Check the list.")
    description["labels"] = [labels[row] for row in np.flatnonzero(kept)]
    stored["description"] = np.frombuffer(json.dumps(description).encode(), np.uint8)
    for name in ("vectors", "vectors_step", "output", "output_step", "counts"):
        stored[name] = stored[name][kept]
    with atomic_write(SHOWCASE) as written:
        np.savez_compressed(written, **stored)
    return int(np.count_nonzero(~kept))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cuss", type=Path, metavar="CUSS")
    removed = remove_words(unwanted_words(parser.parse_args().cuss))
    save_map(load_showcase())
    print(f"{removed} words were taken out of {SHOWCASE}")


if __name__ == "__main__":
    main()
