"""English, Japanese and Chinese behind one interface."""

from functools import cache

from engine.errors import SetupError, StatementError
from engine.languages.language import Language
from engine.languages.script import written_in

__all__ = ["Language", "detect", "load"]


def load(code: str, variant: str | None = None) -> Language:
    """The one instance of a language. Only Chinese has variants: "zh-cn" and "zh-tw"."""
    return _load(code, variant if code == "zh" else None)


def detect(text: str, asked: str | None = None, default: str | None = None) -> Language:
    """The language of a statement. `asked` overrides it; `default` settles Han characters alone."""
    return load(*written_in(text, asked, default))


@cache
def _load(code: str, variant: str | None) -> Language:
    if code == "en":
        from engine.languages.english import English

        return English()
    try:
        if code == "ja":
            from engine.languages.japanese import Japanese

            return Japanese()
        if code == "zh":
            from engine.languages.chinese import Chinese

            return Chinese(variant)
    except ModuleNotFoundError as error:
        raise SetupError(
            "This language needs an extra. Run, where examcheck is installed: "
            'pip install "examcheck[{extra}]"',
            extra=code,
        ) from error
    raise StatementError("Unknown language {code}: choose en, ja or zh.", code=code)
