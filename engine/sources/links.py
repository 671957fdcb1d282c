"""Addresses of revisions, and of sentences in them."""

import re
from urllib.parse import quote, urldefrag, urljoin

EDGE_WORDS = 4
EDGE_CHARACTERS = 30

# Footnote marks follow punctuation, and superscripts are markup: neither is on the page as we quote it.
_SEAM = re.compile(r"(?<=[,;:.])\s|[，、。；()（）\[\]“”\"⁰¹²³⁴-⁾₀-₎^]")


def revision_url(script: str, revision: int) -> str:
    """`script` is the address of the wiki's api.php, or one under its index.php."""
    return urljoin(script.partition("index.php")[0], f"index.php?oldid={revision}")


def sentence_link(url: str, sentence: str) -> str:
    """Opens the page with the sentence highlighted, found by its first and last words."""
    pieces = [piece for each in _SEAM.split(sentence) if (piece := each.strip(" ,;:."))]
    if not pieces:
        return url
    first, last = pieces[0].split(), pieces[-1].split()
    if len(pieces) == 1 and len(first) <= 2 * EDGE_WORDS and len(pieces[0]) <= 2 * EDGE_CHARACTERS:
        edges = [pieces[0]]
    else:
        count = EDGE_WORDS if len(pieces) > 1 else max(1, min(EDGE_WORDS, len(first) // 2))
        start, end = " ".join(first[:count]), " ".join(last[-count:])
        # Browsers match whole words, so only text without spaces is cut by length.
        edges = [
            start if " " in start else start[:EDGE_CHARACTERS],
            end if " " in end else end[-EDGE_CHARACTERS:],
        ]
    encoded = (quote(edge, safe="").replace("-", "%2D") for edge in edges)
    return f"{urldefrag(url).url}#:~:text={','.join(encoded)}"
