import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexiscope.engine.analysis.groups.concordance import marked
from lexiscope.engine.corpus import encode, markup
from lexiscope.engine.corpus.corpus import from_texts
from lexiscope.engine.corpus.languages import STOP_LISTS, iso_stop_words, stop_words
from lexiscope.engine.corpus.phrases import find_phrases
from lexiscope.engine.corpus.tokeniser import Tokeniser
from lexiscope.engine.errors import Refusal

BITS = [
    *("<b>", "</b>", "<br />", '<a href="x y">', "<", ">", "&amp;", "&#10;", "&nbsp;", "&"),
    *("#", "@", "+", "-", ".", "'", "’", "/", " ", "\n", "l", "c", "Owl", "s", "19", "³", "½"),
    *("www.", "http://", ".org", "😍", "é", "猫"),
]
POSTS = st.lists(st.sampled_from(BITS), max_size=14).map("".join)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("RT @owl_fan: the #BarnOwl 😍😍", "rt @owl_fan the #barnowl 😍 😍"),
        ("see https://t.co/Ab3xZ9 &amp; (www.x.org/a), pic.twitter.com/x1 or a.b@c.org", "see or"),
        ("amazon.com and/or node.js/react", "amazon.com and or node.js react"),
        ("请看http://x.cn/a这里", "请看 这里"),
        ("C++, C#. F# C++11 a+b", "c++ c# f# c++11 a b"),
        (
            "COVID-19's SARS-CoV-2 GPT-3.5 mid-1990s e-mail",
            "covid-19 sars-cov-2 gpt-3.5 mid 1990s e mail",
        ),
        ("@bob's #1 #barn#owl #किताब", "@bob 1 #barn #owl #किताब"),
        ("❤️ 👍🏽 🇫🇷 👨‍👩‍👧 • → ©", "❤ 👍🏽 🇫🇷 👨‍👩‍👧"),
        ("1½ 10³ 10⁻³ ½ 1990² -5 −5 .5 5-6", "1½ 10³ 10⁻³ ½ 1990² -5 -5 .5 5 6"),
        ("m² H₂O owl¹ １２", "m2 h2o owl 12"),
        ("An owl.<br /><br />A &quot;caf&eacute;&quot;", "an owl a café"),
        ('<p>un<b>broken</b> <a href="https://x.org" title="a b">owl</a></p>', "unbroken owl"),
        ("<style>p { color: red }</style>10<sup>3</sup><!-- no -->", "10 3"),
        ("a < b, a<b and c>d, List<String>, R&D;", "a b a b and c d list string r d"),
    ],
)
def test_words(text, words):
    assert Tokeniser()(text) == words.split()
    corpus = from_texts([text])
    assert corpus.words_of(0) == words.split()
    assert corpus.texts.to_pylist() == [text]


@pytest.mark.parametrize(
    ("language", "text", "words"),
    [
        (
            "fr",
            "L’histoire d'histoire qu'il aujourd'hui",
            "l' histoire d' histoire qu' il aujourd'hui",
        ),
        ("it", "L'amore dell'arte è un'arte, 'ciao'", "l' amore dell' arte è un' arte ciao"),
        ("ca", "l'home", "l' home"),
        ("en", "L'Oreal's o'clock", "l'oreal's o'clock"),
    ],
)
def test_elisions(language, text, words):
    assert from_texts([text], Tokeniser(language)).words_of(0) == words.split()


def test_options_apply_to_the_new_kinds_of_word():
    assert Tokeniser(numbers="merge")("1½ 10³ -5 .5 covid-19") == ["NUM"] * 4 + ["covid-19"]
    assert Tokeniser(stem=True)("#owls @cats owls") == ["#owls", "@cats", "owl"]
    assert Tokeniser("fr", drop_stop_words=True)("L'eau qu'il boit") == ["eau", "boit"]
    kept = from_texts(["a<br>b &amp;"], Tokeniser(keep_markup=True))
    assert kept.words_of(0) == ["a", "br", "b", "amp"]


@given(st.lists(POSTS, max_size=4), st.sampled_from(["en", "fr"]), st.sampled_from([5, 10**6]))
def test_a_corpus_of_posts_is_read_as_they_are_one_by_one(texts, language, batch):
    tokeniser = Tokeniser(language)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(encode, "BATCH_BYTES", batch)
        corpus = from_texts(texts, tokeniser)
    assert [corpus.words_of(d) for d in range(len(corpus))] == list(map(tokeniser, texts))


def test_the_pieces_that_are_shown_give_the_words_that_are_counted():
    tokeniser = Tokeniser("fr")
    text = tokeniser.visible("<p>L’eau #Été C++ https://x.org/a &amp; COVID-19 1½ 😍</p>")
    shown = [(text[start:end], *words) for (start, end), words in marked(text, tokeniser) if words]
    assert shown == [
        ("L’", "l'"),
        ("eau", "eau"),
        ("#Été", "#été"),
        ("C++", "c++"),
        ("COVID-19", "covid-19"),
        ("1½", "1½"),
        ("😍", "😍"),
    ]


@given(POSTS)
def test_masking_tags_keeps_every_place(text):
    assert len(markup.masked(text)) == len(text)


@pytest.mark.parametrize(
    ("language", "content", "function"),
    [
        ("de", "mann zeit", "der und nicht"),
        ("es", "trabajo", "el que para"),
        ("fr", "valeur", "le dans était"),
        ("it", "vita", "il che della"),
        ("ru", "жизнь", "и что был"),
    ],
)
def test_stop_lists_hold_function_words_only(language, content, function):
    assert Tokeniser(language, drop_stop_words=True)(f"{function} {content}") == content.split()


def test_every_listed_stop_word_is_one_that_the_tokeniser_can_give():
    for path in set(STOP_LISTS.glob("*.txt")) - {STOP_LISTS / "ja.txt"}:  # cut by its context
        listed = sorted(stop_words(path.stem))
        assert Tokeniser(path.stem)(" ".join(listed)) == listed


def test_every_language_of_stopwords_iso_has_a_list():
    import stopwordsiso

    assert all(map(stop_words, stopwordsiso.langs()))
    assert stop_words("eu") == iso_stop_words("eu")


def test_own_stop_words():
    own = ("Owl", "#Barn", "RT")
    assert Tokeniser(extra_stop_words=own)("RT the owl #barn owls") == ["the", "owls"]
    assert Tokeniser(extra_stop_words=own, stem=True, drop_stop_words=True)("the owls fly") == [
        "fli"
    ]
    assert Tokeniser(extra_stop_words=own, lower_case=False)("OWL Cat") == ["Cat"]
    assert Tokeniser(extra_stop_words=own) == Tokeniser(extra_stop_words=own[::-1])
    assert {"the", "owl"} <= Tokeniser(extra_stop_words=own).stop_words


def test_phrases_may_hold_common_nouns_but_not_hashtags():
    texts = [f"junger Mann w{n} und der x{n} #a #b y{n}" for n in range(12)]
    assert [phrase.word for phrase in find_phrases(from_texts(texts, Tokeniser("de")))] == [
        "junger_mann"
    ]


def test_a_stored_tokeniser_that_names_no_rules_reads_as_it_did():
    stored = {"language": "fr", "lower_case": True, "drop_stop_words": True, "stem": False}
    old = Tokeniser.from_stored(stored | {"numbers": "keep"})
    assert old("L'histoire valeur #owl 😍 <br> covid-19 10³") == (
        ["l'histoire", "owl", "br", "covid", "19", "103"]
    )
    assert Tokeniser.from_stored({"rules": 2}) == Tokeniser()
    with pytest.raises(Refusal, match="newer"):
        Tokeniser.from_stored({"rules": 3})
