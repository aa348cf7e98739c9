"""HTML tags and entities inside ordinary text, as in reviews and posts copied from the web.

Only a well-formed tag with one of HTML's names counts, so `a < b` and `List<String>` are text.
The patterns suit both Python and Arrow, and none reads past the next `<`, so they run in
linear time.
"""

import re

import pyarrow as pa

from lexiscope.engine.corpus.arrays import bytes_of

BLOCK_NAMES = (
    "address|article|aside|blockquote|body|caption|center|d[dlt]|details|div|figcaption|figure"
    "|footer|form|h[1-6r]|head|header|html|li|main|[ou]l|option|p|pre|section|summary|table"
    "|tbody|tfoot|thead|title|tr"
)
GAP_NAMES = "audio|button|iframe|img|input|label|link|meta|source|su[bp]|t[dh]|video"
INLINE_NAMES = (
    "[abiqsu]|abbr|big|cite|code|del|em|font|ins|kbd|mark|o:p|small|span|strike|strong|time|tt|wbr"
)
WHITE = r"[ \t\r\n]"
VALUE = r"""(?:"[^"<]*"|'[^'<]*'|[^ \t\r\n"'<>]+)"""
FLAG = "allowfullscreen|checked|controls|disabled|hidden|nowrap|selected"
ATTRIBUTES = rf"(?:{WHITE}+(?:[a-z][a-z0-9:_-]*{WHITE}*={WHITE}*{VALUE}|{FLAG}))*{WHITE}*/?>"
UNSEEN = r"<!--[^<]*?-->|<!doctype[^<>]*>|<s(?:cript|tyle)[^<>]*>[^<]*</s(?:cript|tyle)>"

# Each kind of tag, and what a reader sees in its place.
TAGS = {
    rf"(?i)</?(?:br|{BLOCK_NAMES}){ATTRIBUTES}": "\n\n",
    rf"(?i)</?(?:{GAP_NAMES}){ATTRIBUTES}|{UNSEEN}": " ",
    rf"(?i)</?(?:{INLINE_NAMES}){ATTRIBUTES}": "",
}
ENTITY = re.compile(r"&(?:amp;)*(#[0-9]{1,7};|#[xX][0-9a-fA-F]{1,6};|[A-Za-z][A-Za-z0-9]{1,31};)")


def without_tags(text: str) -> str:
    if "<" in text:
        for pattern, seen in TAGS.items():
            text = re.sub(pattern, seen, text)
    return text


def all_without_tags(texts: pa.Array) -> pa.Array:
    """`without_tags` for many texts. Those with no tag are not copied."""
    import pyarrow.compute as pc

    data, bounds = bytes_of(texts)
    if not re.search(b"<", data[bounds[0] : bounds[-1]]):
        return texts
    for pattern, seen in TAGS.items():
        if pc.match_substring_regex(texts, pattern).true_count:
            texts = pc.replace_substring_regex(texts, pattern, seen)
    return texts


def without_entities(text: str) -> str:
    """`&quot;` as `"`. An entity for any kind of white space gives a plain space."""
    if "&" not in text:
        return text
    return ENTITY.sub(_character, text)


def masked(text: str) -> str:
    """The text at the same length with its tags blanked, for finding where its sentences end.

    A tag that ends a line ends one here too, unless no text has come since the last such tag.
    """
    if "<" not in text:
        return text
    line_tags, *other_tags = TAGS
    for pattern in other_tags:
        text = re.sub(pattern, lambda tag: " " * len(tag[0]), text)
    run_of_line_tags = rf"(?i)(?:{line_tags.removeprefix('(?i)')}\s*)+"
    return re.sub(run_of_line_tags, lambda tags: _blanked(tags, len(text)), text)


def _blanked(tags: re.Match[str], text_length: int) -> str:
    if tags.start() == 0 or tags.end() == text_length:
        return " " * len(tags[0])
    return " " * (len(tags[0]) - 1) + "\n"


def _character(entity: re.Match[str]) -> str:
    import html.entities

    name = entity[1]
    if not name.startswith("#") and name not in html.entities.html5:
        return entity[0].replace("amp;", "")
    character = html.unescape(f"&{name}")
    return " " if character.isspace() else character
