"""Where the writer's model is, and how it is asked: by OpenAI's chat completions, as most servers are.

The address is no part of the settings, because a repository can supply those.
OpenAI's own client is not used. It follows redirects, sends OPENAI_* variables to any address, has no limit
on the whole wait, and leaves the differences between models to its caller.
"""

import asyncio
import json
import math
import os
import time
from collections.abc import Mapping
from contextlib import suppress
from ipaddress import ip_address
from typing import TYPE_CHECKING, Any

from tell_engine.errors import TellError

if TYPE_CHECKING:
    import httpx2

    from tell_engine.rewriting.prompt import Messages

VARIABLES = {key: f"TELL_REWRITE_{key.upper()}" for key in ("url", "model", "allow_remote", "timeout")}
KEY_VARIABLE = "TELL_REWRITE_KEY"
TIMEOUT = 120.0

_EXAMPLE = "http://localhost:8080/v1"
_PAUSES = (1, 2, 4, 8, 16)
"""Seconds before each new try, after a server has said that it gets too many requests."""
_MAX_BYTES = 1_000_000
_MAX_QUOTED = 200


class Endpoint:
    def __init__(self, given: Mapping[str, object], names: Mapping[str, str]) -> None:
        """Opens no connection and looks up no name. `names` are this user's names for the keys."""
        values = chosen(given)

        def ways(key: str) -> str:
            return f"{names[key]} or {VARIABLES[key]}"

        if not values["url"]:
            raise TellError(f"no model is set up: give its address, such as {_EXAMPLE}, in {ways('url')}")
        url = _parsed(str(values["url"]).strip())
        self.local = _is_this_machine(url.host)
        if not self.local and str(values["allow_remote"]).lower() not in ("1", "true"):
            raise TellError(
                f"nothing was sent, since {url.host} is not this machine; "
                f"to let your text go there, set {ways('allow_remote')}=1"
            )
        try:
            self.timeout = TIMEOUT if values["timeout"] in (None, "") else float(str(values["timeout"]))
        except ValueError:
            self.timeout = math.nan
        if not 0 < self.timeout < math.inf:
            raise TellError(f"{ways('timeout')} must be a number of seconds, more than 0")
        if not (key := os.environ.get(KEY_VARIABLE, "").strip()).isascii() or not key.isprintable():
            raise TellError(f"{KEY_VARIABLE} has characters that a key cannot have")
        base = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
        self.url = str(url.copy_with(path=f"{base}/chat/completions"))
        """It may hold a password."""
        self.name = url.netloc.decode()
        """The host and port, for messages."""
        self.model, self.key = str(values["model"] or "") or None, key or None


def chosen(given: Mapping[str, object]) -> dict[str, object]:
    """What the user's flags or editor say, and where they say nothing, what the environment does."""
    values = {key: given.get(key) for key in VARIABLES}
    return {
        key: os.environ.get(VARIABLES[key]) if value in (None, "") else value for key, value in values.items()
    }


def _parsed(text: str) -> "httpx2.URL":
    """By the parser of the library that connects, so that the two cannot disagree about the host."""
    import httpx2

    try:
        url = httpx2.URL(text)
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url
    except (httpx2.InvalidURL, ValueError):
        pass
    raise TellError(f"the model's address must be a URL such as {_EXAMPLE}")


def _is_this_machine(host: str) -> bool:
    """Any other name counts as another machine, since its look-up could give any answer."""
    try:
        address = ip_address(host)
    except ValueError:
        return host == "localhost"
    return address.is_loopback or address.is_unspecified


def ask(endpoint: Endpoint, messages: "Messages", seed: int | None = None) -> str:
    """Every failure is a TellError of one line."""
    import httpx2

    # The temperature and the limit on tokens are left to the server, since reasoning models reject them.
    options = {"messages": messages, "model": endpoint.model, "seed": seed}
    request = json.dumps({key: value for key, value in options.items() if value is not None})
    server = f"the model's server at {endpoint.name}"
    try:
        for pause in (*_PAUSES, None):
            status, retry_after, body = asyncio.run(_post(endpoint, request))
            if status != 429 or pause is None:
                break
            time.sleep(min(int(retry_after) if retry_after.isdecimal() else pause, endpoint.timeout))
    except TimeoutError:
        raise TellError(f"{server} did not answer within {endpoint.timeout:g} seconds") from None
    except httpx2.ConnectError as error:
        why = "its certificate or its use of TLS is at fault" if "SSL" in str(error) else "is it running?"
        raise TellError(f"could not connect to {server}; {why}") from None
    except httpx2.HTTPError:
        raise TellError(f"the connection to {server} broke before it had answered") from None
    except (ImportError, ValueError, OSError):
        raise TellError(f"could not connect to {server}; check the proxy and certificate variables") from None
    if 300 <= status < 400:
        raise TellError(f"{server} answered with a redirect, which TELL never follows with your text")
    answer = None
    with suppress(ValueError, RecursionError):
        answer = json.loads(body)
    if status != 200:
        raise TellError(f"{server} answered with the error {status}{_explanation(answer)}")
    match answer:
        case {"choices": [{"message": dict(message)} as choice, *_]}:
            return _text_of(message.get("content"), choice.get("finish_reason"))
    raise TellError(f"{server} did not answer with a chat completion; check the address")


def _text_of(content: Any, finish_reason: object) -> str:
    from tell_engine.rewriting.loop import NoAnswerError

    if isinstance(content, list):
        content = "".join(str(part.get("text", "")) for part in content if isinstance(part, dict))
    if finish_reason == "length":
        raise NoAnswerError("ran out of tokens, which reasoning can use up; raise the limit in its server")
    if not isinstance(content, str) or not content.strip() or finish_reason == "content_filter":
        raise NoAnswerError("declined, or sent an empty answer")
    return content.encode(errors="replace").decode()


async def _post(endpoint: Endpoint, request: str) -> tuple[int, str, bytes]:
    import httpx2

    headers = {"Content-Type": "application/json"}
    if endpoint.key:
        headers["Authorization"] = f"Bearer {endpoint.key}"
    async with (
        # The library's own timeouts are for each read, so a server that trickles would never reach them.
        asyncio.timeout(endpoint.timeout),
        # A proxy in the environment would carry text that is meant for this machine to another.
        httpx2.AsyncClient(trust_env=not endpoint.local, follow_redirects=False, timeout=None) as client,
        client.stream("POST", endpoint.url, content=request, headers=headers) as response,
    ):
        body = b""
        async for piece in response.aiter_bytes():
            if len(body := body + piece) > _MAX_BYTES:
                return response.status_code, "", b""
        return response.status_code, response.headers.get("Retry-After", ""), body


def _explanation(answer: Any) -> str:
    match answer:
        case {"error": {"message": str(said)}} | {"error": str(said)}:
            words = "".join(each if each.isprintable() else " " for each in said[:_MAX_QUOTED]).split()
            return f": {' '.join(words)}"
    return ""
