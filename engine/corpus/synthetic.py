"""A synthetic corpus, made from templates, in which analogies are there to be found.

Each word of a pair is seen with two kinds of company: words that belong to its pair (a king and
a queen both sit on a throne) and words that belong to its side (he or she). Nothing else marks
the pairs, and the two words of a pair never share a sentence.
"""

import random

PEOPLE = {
    ("king", "queen"): ("rules kingdom", "wears crown", "holds throne"),
    ("man", "woman"): ("earns wage", "drives car", "reads newspaper"),
    ("boy", "girl"): ("skips class", "flies kite", "loses homework"),
    ("prince", "princess"): ("inherits title", "rides pony", "explores palace"),
    ("father", "mother"): ("feeds baby", "raises family", "rocks cradle"),
    ("actor", "actress"): ("learns script", "plays role", "changes costume"),
    ("uncle", "aunt"): ("brings gift", "sends postcard", "spoils cousin"),
    ("waiter", "waitress"): ("carries tray", "takes order", "counts tips"),
}
VERBS = {
    ("walk", "walked"): ("path", "trail", "mile"),
    ("swim", "swam"): ("river", "channel", "lap"),
    ("eat", "ate"): ("bread", "soup", "apple"),
    ("sing", "sang"): ("song", "hymn", "chorus"),
    ("write", "wrote"): ("letter", "poem", "essay"),
    ("build", "built"): ("wall", "bridge", "house"),
    ("paint", "painted"): ("portrait", "fence", "mural"),
    ("drink", "drank"): ("tea", "juice", "milk"),
}
PLACES = {
    ("france", "paris"): ("french", "croissants", "brie"),
    ("italy", "rome"): ("italian", "pasta", "espresso"),
    ("japan", "tokyo"): ("japanese", "sushi", "ramen"),
    ("spain", "madrid"): ("spanish", "tapas", "paella"),
    ("germany", "berlin"): ("german", "pretzels", "sausages"),
    ("greece", "athens"): ("greek", "olives", "feta"),
    ("poland", "warsaw"): ("polish", "pierogi", "beetroot"),
    ("egypt", "cairo"): ("arabic", "falafel", "dates"),
}
QUALITIES = {
    ("good", "best"): ("friend", "advice", "idea"),
    ("smart", "smartest"): ("pupil", "answer", "trick"),
    ("big", "biggest"): ("whale", "crowd", "box"),
    ("cold", "coldest"): ("winter", "wind", "night"),
    ("fast", "fastest"): ("runner", "train", "horse"),
    ("old", "oldest"): ("ruin", "oak", "legend"),
}
PAIRS = {
    "gender": list(PEOPLE),
    "tense": list(VERBS),
    "capital": list(PLACES),
    "superlative": list(QUALITIES),
}
# Each name of a newspaper is made of words that are also used apart, with other meanings.
KEPT_APART = {
    ("boston globe", "chicago tribune", "denver post"): ("printed", "reported", "published"),
    ("boston", "chicago", "denver", "seattle"): ("welcomed", "housed", "taxed"),
    ("globe", "ball", "sphere", "wheel"): ("spun", "rolled", "wobbled"),
}

PRONOUNS = (("he", "his", "himself"), ("she", "her", "herself"))
TIMES = (("today", "now", "nowadays"), ("yesterday", "earlier", "once"))
DEGREES = (("quite", "rather", "very"), ("the", "by far the", "really the"))
KINDS = (("country", "nation", "land"), ("city", "capital", "town"))


def sentences(count: int = 10_000, seed: int = 1) -> list[str]:
    chance = random.Random(seed)
    templates = (_person, _action, _place, _quality, _name)
    return [chance.choice(templates)(chance) for _ in range(count)]


def _person(chance: random.Random) -> str:
    pair = chance.choice(PAIRS["gender"])
    side = chance.randrange(2)
    verb, thing = chance.choice(PEOPLE[pair]).split()
    they, their, themselves = PRONOUNS[side]
    return chance.choice(
        (
            f"the {pair[side]} {verb} {their} {thing}",
            f"the {pair[side]} {themselves} {verb} the {thing}",
            f"as {pair[side]} {they} {verb} the {thing}",
        )
    )


def _action(chance: random.Random) -> str:
    pair = chance.choice(PAIRS["tense"])
    side = chance.randrange(2)
    who = chance.choice(("we", "they", "you", "i"))
    thing = chance.choice(VERBS[pair])
    return f"{chance.choice(TIMES[side])} {who} {pair[side]} the {thing}"


def _place(chance: random.Random) -> str:
    pair = chance.choice(PAIRS["capital"])
    side = chance.randrange(2)
    verb = chance.choice(("loves", "enjoys", "prefers"))
    thing = chance.choice(PLACES[pair])
    return f"the {chance.choice(KINDS[side])} of {pair[side]} {verb} {thing}"


def _quality(chance: random.Random) -> str:
    pair = chance.choice(PAIRS["superlative"])
    side = chance.randrange(2)
    return f"this {chance.choice(QUALITIES[pair])} is {chance.choice(DEGREES[side])} {pair[side]}"


def _name(chance: random.Random) -> str:
    names, verbs = chance.choice(list(KEPT_APART.items()))
    return f"{chance.choice(names)} has {chance.choice(verbs)} and {chance.choice(verbs)}"
