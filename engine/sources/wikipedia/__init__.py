"""Live Wikipedia, or any other MediaWiki, as a source."""

from engine.sources.wikipedia.source import Wikipedia

__all__ = ["Wikipedia"]
