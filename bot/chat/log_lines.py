"""The running bot's log lines: one JSON object each, on standard error, and never a token."""

import json
import logging
import re
from datetime import UTC, datetime

# An interaction's token is part of the addresses that a failed request names.
_IN_ADDRESS = re.compile(r"(/(?:webhooks|interactions)/\d+/)[\w.-]+")


class JsonLines(logging.Formatter):
    """Adds a record's `extra={"facts": {...}}` as keys."""

    def __init__(self, token: str) -> None:
        super().__init__()
        self._token = json.dumps(token)[1:-1]

    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "event": record.getMessage(),
            **getattr(record, "facts", {}),
        }
        if record.exc_info:
            entry["exception"] = self.formatException(record.exc_info)
        line = json.dumps(entry, default=str).replace(self._token, "[token]")
        return _IN_ADDRESS.sub(r"\1[token]", line)


def start(token: str) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(JsonLines(token))
    # Below this level, HTTP clients log their addresses, which hold the words of statements.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(logging.INFO)
    logging.captureWarnings(True)
