import pytest

from lexiscope.engine.corpus import samples, sources
from lexiscope.engine.corpus.formats.dispatch import read_prose
from lexiscope.engine.corpus.sources import Upload
from lexiscope.engine.errors import Refusal
from tests.corpus_files import corpus_of, pdf, zipped

OWLS = {"title": "Owls", "author": "Ann Lee"}
BOOK = """The Project Gutenberg eBook of Owls

Title: Owls

Author: Ann Lee

*** START OF THE PROJECT GUTENBERG EBOOK OWLS ***

Produced by a volunteer

The owl flew.

End of the Project Gutenberg EBook of Owls

*** END OF THE PROJECT GUTENBERG EBOOK OWLS ***

The licence.
"""


def read(name, data, unit=None, **options):
    """The documents, each with its metadata, and the notes."""
    notes = []
    data = data.encode() if isinstance(data, str) else data
    [prose] = read_prose(Upload(name, data), notes, **options)
    texts, columns = prose.documents(unit or prose.unit, "en")
    found = {"text": texts.to_pylist()} | {key: each.to_pylist() for key, each in columns.items()}
    return found, " ".join(notes)


def texts(name, data, **options):
    return read(name, data, **options)[0]["text"]


def about_owls(*paragraphs):
    return {"text": list(paragraphs)} | {
        key: [cell] * len(paragraphs) for key, cell in OWLS.items()
    }


def epub(spine="b a b", **more):
    items = "<item id='a' href='a.xhtml'/><item id='b' href='text/b%201.xhtml'/>"
    order = "".join(f"<itemref idref='{item}'/>" for item in spine.split())
    return zipped(
        {
            "META-INF/container.xml": "<container><rootfile full-path='O/p.opf'/></container>",
            "O/p.opf": "<package xmlns:dc='dc'><dc:title>Owls</dc:title><dc:creator>Ann Lee"
            f"</dc:creator>{items}<item id='c' href='c.xhtml'/>{order}</package>",
            "O/a.xhtml": "<html><head><title/></head><p>It&nbsp;slept.</p></html>",
            "O/text/b 1.xhtml": "<title>One</title><p>It <span epub:type='pagebreak'>7</span>flew."
            "<a epub:type='noteref'>1</a>",
        }
        | {name.replace("encryption", "META-INF/encryption.xml"): x for name, x in more.items()}
    )


def word_file(body, footnotes="", styles=""):
    def links(**targets):
        listed = (f"<Relationship Type='x/{kind}' Target='{to}'/>" for kind, to in targets.items())
        return f"<Relationships>{''.join(listed)}</Relationships>"

    parts = {"document": body, "footnotes": footnotes, "styles": styles}
    return zipped(
        {
            "_rels/.rels": links(officeDocument="/word/document.xml"),
            "word/_rels/document.xml.rels": links(footnotes="footnotes.xml", styles="styles.xml"),
        }
        | {f"word/{name}.xml": f"<w:x xmlns:w='w'>{xml}</w:x>" for name, xml in parts.items()}
    )


def test_a_gutenberg_book_loses_its_wrapper():
    found, notes = read("a.txt", BOOK)
    assert found == about_owls("The owl flew.")
    assert "licence were left out" in notes
    assert read("a.txt", BOOK, "file", keep_markup=True) == ({"text": [BOOK.strip()]}, "")
    assert texts("a.txt", BOOK + BOOK) == ["The owl flew."] * 2


def test_text_outside_gutenbergs_wrapper_stays():
    unmarked = BOOK.replace("***", "")
    assert read("a.txt", unmarked, "file") == ({"text": [unmarked.strip()]}, "")
    assert texts("a.txt", "Other text.\n" * 5000 + BOOK).count("Other text.") == 5000


def test_epub_follows_its_spine():
    assert read("a.epub", epub()) == (about_owls("It flew.", "It slept."), "")
    assert "lacks 1 of its 2 parts" in read("a.epub", epub("a c"))[1]


def test_only_encrypted_chapters_refuse_an_epub():
    listing = "<e><CipherReference URI='O/{}'/></e>"
    assert len(texts("a.epub", epub(encryption=listing.format("font.otf")))) == 2
    with pytest.raises(Refusal, match="copy-protected"):
        read("a.epub", epub(encryption=listing.format("a.xhtml")))


def test_tei_gives_its_reading_text_and_speakers():
    edition = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc><titleStmt>
        <title>Owls</title><author>Ann Lee</author></titleStmt><p>A university</p></fileDesc>
        </teiHeader><text><body><p>The <hi>owl</hi><note>A note.</note> <del>ran</del>
        <choice><sic>flue</sic><corr>flew</corr></choice> to<fw>12</fw>
        <lb break="no"/>day.</p><sp who="#o"><speaker>OWL.</speaker><l>I slept</l>
        <l>all day</l></sp>
        <p><w>The</w><w>end</w><pc>.</pc></p></body></text></TEI>"""
    expected = about_owls("The owl flew today.", "A note.", "I slept all day", "The end.")
    assert read("a.xml", edition)[0] == expected | {"speaker": ["", "", "OWL", ""]}


def test_other_xml_gives_each_element_that_holds_text():
    data = "<?xml version='1.0' encoding='ISO-8859-1'?>"
    data += "<r><a>Un<i>broken</i> café</a><b>2<sup>3</sup></b></r>"
    assert texts("a.xml", data.encode("latin-1")) == ["Unbroken café", "2³"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_xml_expands_and_fetches_nothing(tmp_path, encoding):
    (tmp_path / "secret").write_text("secret")
    (tmp_path / "a.dtd").write_text('<!ENTITY c "secret">')
    xml = (
        f'<!DOCTYPE r SYSTEM "{(tmp_path / "a.dtd").as_uri()}" [<!ENTITY a "secret">'
        f'<!ENTITY b SYSTEM "{(tmp_path / "secret").as_uri()}">]>'
        "<r><body><p>caf&#233; &a; &b; &c; owl</p></body></r>"
    ).encode(encoding)
    found, notes = read("a.xml", xml)
    assert found["text"] == ["café owl"]
    assert "entities of its own 3 time(s)" in notes
    assert texts("a.odt", zipped({"content.xml": xml})) == ["café owl"]


def test_odt():
    content = """<d><style name="h"><text-properties display="none"/></style><body>
        <tracked-changes><p>gone</p></tracked-changes><h>Head</h><p>The<s c="999999999"/>o<span
        >wl</span><note><note-citation>1</note-citation><note-body><p>A note.</p></note-body></note
        ><annotation><p>remark</p></annotation><span style-name="h">hidden</span> flew.</p>
        </body></d>"""
    meta = "<m><title>Owls</title><initial-creator>Ann Lee</initial-creator></m>"
    found, _ = read("a.odt", zipped({"content.xml": content, "meta.xml": meta}))
    assert found == about_owls("Head", "The owl flew.", "A note.")


def test_rtf():
    source = (
        r"{\rtf1\ansi\ansicpg1252{\fonttbl\f0\fswiss Helvetica;}{\info{\title Owls}"
        r"{\author Ann Lee}}The caf\'e9{\v hidden} \u-10179?\u-8691?\par "
        r'{\field{\*\fldinst{HYPERLINK "http://x.org"}}{\fldrslt link}}'
        r"{\footnote {\i noted}\par} 10{\super 3}\par "
        r"a\cell b\cell\row}"
    )
    assert read("a.doc", source)[0] == about_owls("The café 😍", "link 10³", "noted", "a", "b")


def test_word_footnotes_breaks_and_hidden_text():
    body = """<w:p><w:r><w:t>one</w:t><w:br w:type="page"/><w:t>two</w:t>
        <w:footnoteReference w:id="2"/></w:r><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>
        <w:r><w:rPr><w:rStyle w:val="H"/></w:rPr><w:t>styled</w:t></w:r>
        <w:del><w:r><w:t>gone</w:t></w:r></w:del>
        <w:r><w:rPr><w:vanish w:val="0"/></w:rPr><w:t> 10</w:t></w:r>
        <w:r><w:rPr><w:vertAlign w:val="superscript"/></w:rPr><w:t>3</w:t></w:r></w:p>
        <w:p><w:r><w:t>Last</w:t></w:r></w:p>"""
    footnote = "<w:footnote w:id='2'><w:p><w:r><w:t>A note.</w:t></w:r></w:p></w:footnote>"
    style = "<w:style w:styleId='H'><w:rPr><w:vanish/></w:rPr></w:style>"
    found, notes = read("a.docx", word_file(body, footnote, style))
    assert found == {"text": ["one two 10³", "A note.", "Last"]}
    assert "hidden text" in notes


def test_html_hides_what_a_browser_hides():
    page = """<title>Owls</title><meta name="author" content="Ann Lee">
        <nav>a<nav>b</nav>c</nav><div hidden>d<div>e</div>f</div><p style="display: none">g
        <p>One<img hidden> 10<sup>3</sup><ul><li hidden>h<li>Two</ul>"""
    assert read("a.html", page)[0] == about_owls("One 10³", "Two")


def test_html_names_its_own_encoding():
    assert texts("a.html", '<meta charset="iso-8859-2"><p>Łódź'.encode("iso-8859-2")) == ["Łódź"]


def test_a_pdf_keeps_the_hyphens_that_belong():
    lines = [
        "It was a COVID-",
        "19 ward in a 19-",
        "year-old NATO-",
        "led state-of-the-art exam-",
        "ple.",
    ]
    [text] = texts("a.pdf", pdf(lines))
    assert text == "It was a COVID-19 ward in a 19-year-old NATO-led state-of-the-art example."


def cues(*said, point="."):
    times = "00:00:0{0}{1}000 --> 00:00:0{0}{1}900"
    return "\n\n".join(f"{n}\n{times.format(n, point)}\n{text}" for n, text in enumerate(said, 1))


def test_subtitles_are_joined_into_sentences():
    srt = cues("{\\an8}<i>The owl flew</i>", "over the\nbarn.", "1990", point=",")
    assert read("a.srt", srt) == ({"text": ["The owl flew over the barn.", "1990"]}, "")
    assert read("a.srt", srt.replace("\n", "  \n")) == read("a.srt", srt)
    assert "1 cue(s)" in read("a.srt", f"{srt}\n\n4\nsoon --> later\nlost")[1]


@pytest.mark.parametrize("form", ["<v {}>{}</v>", "{}: {}"])
def test_speakers_are_metadata(form):
    turns = [("Ann Lee", "The owl"), ("Ann Lee", "flew"), ("Bo", "over R&amp;D.")]
    vtt = "WEBVTT\n\nNOTE no\n\n" + cues(*(form.format(*turn) for turn in turns))
    expected = {"text": ["The owl flew", "over R&D."], "speaker": ["Ann Lee", "Bo"]}
    assert read("a.vtt", vtt)[0] == expected
    assert read("a.vtt", vtt, "file")[0]["speaker"] == ["Ann Lee; Bo"]


def test_scrolling_captions_count_each_line_once():
    vtt = "WEBVTT\n\n" + cues("the<00:00:01.500><c> owl</c>", "the owl\nflew", "flew")
    assert texts("a.vtt", vtt) == ["the owl flew"]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.epub", zipped({"a": "b"}), "not a sound EPUB"),
        ("a.epub", b"junk" + epub(), "damaged"),
        ("a.odt", zipped({"META-INF/manifest.xml": "<encryption-data/>"}), "password"),
        ("a.xml", "<a>\n<b></a>", "line 2"),
        ("a.xml", "<a>" * 5000 + "</a>" * 5000, "not sound XML"),
        ("a.xml", "<a b='c'/>", "no text"),
        ("a.rtf", "plain", "not a sound RTF"),
        ("a.srt", "plain", "not sound SRT"),
    ],
    ids=range(8),
)
def test_a_bad_document_is_refused_with_its_cause(name, data, cause):
    with pytest.raises(Refusal, match=cause):
        read(name, data)


@pytest.mark.parametrize("name", ["a.epub", "a.odt"])
def test_zipped_documents_fall_under_the_archive_limits(monkeypatch, name):
    monkeypatch.setattr(sources, "ANY_RATIO_BYTES", 1000)
    with pytest.raises(Refusal, match="200 times"):
        corpus_of(name, zipped({"content.xml": "a " * 200_000}))


def test_a_sample_that_its_package_no_longer_ships_is_refused(monkeypatch, tmp_path):
    monkeypatch.setattr(samples, "package_folder", lambda name: tmp_path)
    with pytest.raises(Refusal, match="gensim lacks its data file lee_background"):
        samples.load_sample("news")


def test_scrolling_captions_may_start_with_a_line_of_one_space():
    vtt = "WEBVTT\n\n" + cues(" \nthe<00:00:01.500><c> owl</c>", "the owl\n ", "the owl\nflew")
    assert read("a.vtt", vtt) == ({"text": ["the owl flew"]}, "")
