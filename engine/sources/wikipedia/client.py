"""wikipedia-api's client, made to ask any MediaWiki once, and to report every failure."""

import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from typing import Any

import httpx
import wikipediaapi

from engine.errors import SourceError

REPLY_SECONDS = 15
USUAL_PAUSE = 5


class BusyError(SourceError):
    """Worth another try after `seconds`."""

    seconds: float = 0


class Client(wikipediaapi.AsyncWikipedia):  # type: ignore[misc]
    """Its own `search` and `page` turn an API error into no hits, and make a request for each attribute."""

    def __init__(self, contact: str) -> None:
        agent = f"examcheck/{version('examcheck')}" + (f" ({contact})" if contact else "")
        # With no transport given, httpx uses the proxy that the environment names.
        super().__init__(agent, max_retries=0, timeout=REPLY_SECONDS, transport=None)
        # The library adds its own project's address, which would put all its users on one counter.
        self._client.headers["User-Agent"] = f"{agent} Wikipedia-API/{version('wikipedia-api')}"

    async def query(self, address: str, parameters: dict[str, str]) -> dict[str, Any]:
        try:
            reply = await self._do_get(
                address, {"action": "query", "format": "json", "formatversion": "2", **parameters}
            )
        except wikipediaapi.WikiHttpTimeoutError as error:
            raise too_slow(REPLY_SECONDS) from error
        except wikipediaapi.WikiHttpError as error:
            raise SourceError(
                "Wikipedia answered with HTTP status {status}.", status=error.status_code
            ) from error
        except wikipediaapi.WikiInvalidJsonError as error:
            raise not_a_wiki(address) from error
        except (httpx.ReadError, httpx.RemoteProtocolError) as error:
            raise BusyError("The connection to Wikipedia broke.") from error
        except (wikipediaapi.WikiConnectionError, httpx.HTTPError, httpx.InvalidURL) as error:
            raise SourceError(
                "Cannot reach Wikipedia at {address}: {cause}",
                address=address,
                cause=error.__cause__ or error,
            ) from error
        return dict(reply.get("query", {}))

    async def close(self) -> None:
        await self._client.aclose()

    def _process_response(self, r: httpx.Response, url: str) -> dict[str, Any]:
        if r.status_code in (429, 503):
            raise _after(r, BusyError("Wikipedia is too busy (HTTP status {status}).", status=r.status_code))
        reply = super()._process_response(r, url)
        match reply:
            case {"error": {"code": "maxlag" | "ratelimited" | "cirrussearch-too-busy-error" as code}}:
                raise _after(r, BusyError("Wikipedia is too busy ({code}).", code=code))
            case {"error": {"code": code, **details}}:
                cause = str(details.get("info", ""))[:200]
                raise SourceError("Wikipedia reported an error, {code}: {cause}", code=code, cause=cause)
            case {"query": dict()} | {"batchcomplete": _}:
                return dict(reply)
        raise not_a_wiki(url)


def too_slow(seconds: float) -> SourceError:
    return SourceError("Wikipedia did not answer within {seconds:g} seconds.", seconds=seconds)


def not_a_wiki(address: str) -> SourceError:
    return SourceError(
        "The reply from {address} is not MediaWiki's. Check [wikipedia] api_url, "
        "and that the network needs no login.",
        address=address,
    )


def _after(response: httpx.Response, error: BusyError) -> BusyError:
    """Retry-After is a number of seconds or a date."""
    header = response.headers.get("Retry-After", "")
    error.seconds = USUAL_PAUSE
    with suppress(ValueError, OverflowError):
        error.seconds = (
            float(header) if header.isdecimal() else parsedate_to_datetime(header).timestamp() - time.time()
        )
    return error
