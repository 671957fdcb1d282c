"""What surrounds a typed statement in any language: invisible characters, numbering and quotes."""

import re
import unicodedata

_INVISIBLE = re.compile(
    r"[\x00-\x08\x0e-\x1b\x7f\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\ud800-\udfff]"
)
_NUMBERING = re.compile(
    r"""(?:
        [①-⒛⒜-ⓩ❶-➓㉑-㉟㋐-㋾][.)、．]?
      | [•◦▪▫●■□‣⁃·・►▶➤→☐]
      | [-–—*+>]\s(?!\d+\s?(?:°|degrees))
      | -(?=[A-Za-z])
      | (?i:q|ｑ|question|statement|claim|item)\s?\#?\d{1,4}[a-z]?(?:\s?[.):：．）]|\s[-–—](?=\s)|(?=\s[A-Z]))
      | (?i:q|question|statement|claim)\s?[:：] | Q[.)](?=\s)
      | (?:\#|No\.\s?)\d{1,3}[.):](?!\d) | \#\d{1,3}(?=\s[A-Z])
      | (?:問題?|问题?)\s?\d{1,3}[.):：．、）\s] | 第\s?[\d一二三四五六七八九十]{1,3}\s?[問问題题][.:：．、\s]
      | [(（\[【]\s?(?:[12]?\d{1,2}|[A-Za-zａ-ｚＡ-Ｚ]|[ivx]{2,4}|[一二三四五六七八九十アイウエオ])
        \s?[)）\]】][.:]?
      | (?:\d{1,4}[a-z]?|[A-Za-z]|[ivx]{2,4}|[IVX]{2,4})\.?[)）]
      | \d{1,3}(?:\.\d{1,2})?[a-z]?[.．](?!\d) | \d{4}\.(?=\s) | \d{1,3}、(?!\d)
      | \d{1,2}(?::|\s[-–—])(?=\s\D)
      | [一二三四五六七八九十]、(?![一二三四五六七八九十])
      | (?:[a-h]|[ivx]{1,4})\.(?=\s[A-Z])(?!\s[A-Z]\.) | [IVX]{2,4}\.(?=\s)
      | [A-H]\.(?=\s(?:The|An?|In|On|It|There|Is|Was|Did|Does|Are|Were)\s)   # not the initial of a name
    )\s*""",
    re.VERBOSE,
)
_QUOTES = ('""', "''", "“”", "‘’", "«»", "„“", "「」", "『』", "``", "**", "__")
_WRAPPERS = [(pair[0], pair[1]) for pair in _QUOTES]
_MOST_LAYERS = 4


def tidy(typed: str) -> str:
    """One line in NFC, with single spaces and no invisible characters."""
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", typed)).split())


def bare(typed: str) -> str:
    """Tidied, without leading numbering or bullets and without quotes around the whole."""
    text = tidy(re.sub(r"^\s*\d{1,3}\t", "", typed))
    for _ in range(_MOST_LAYERS):
        numbering = _NUMBERING.match(text)
        inner = text[numbering.end() :] if numbering else _unwrapped(text)
        if inner == text:
            break
        text = inner
    return text


def _unwrapped(text: str) -> str:
    quoted = text.removesuffix(".").removesuffix("。")
    for opening, closing in _WRAPPERS:
        if quoted.startswith(opening) and quoted.endswith(closing):
            inner = quoted.lstrip(opening).rstrip(closing)
            # An apostrophe closes nothing; any other mark inside shows two quotations, as of two titles.
            if not {opening, closing} & set(re.sub(r"(?<=\w)['’](?=\w)", "", inner)):
                return inner.strip()
    return text
