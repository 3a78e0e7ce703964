"""Where the writer's model is, and how it is asked: by OpenAI's chat completions, as most servers are.

The address is no part of the settings, because a repository can supply those.
"""

import asyncio
import json
import math
import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field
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
_TEMPERATURE = 0.7
_MAX_TOKENS = 2048
"""Far more than a paragraph needs, since some models reason before they answer."""
_MAX_BYTES = 1_000_000
_MAX_QUOTED = 200


@dataclass(frozen=True)
class Endpoint:
    url: str = field(repr=False)
    """Of the chat completions. It may hold a password."""
    name: str
    """The host and port, for messages."""
    local: bool
    model: str | None
    timeout: float
    key: str | None = field(repr=False)


def chosen(given: Mapping[str, object]) -> dict[str, object]:
    """What the user's flags or editor say, and where they say nothing, what the environment does."""
    values = {key: given.get(key) for key in VARIABLES}
    return {
        key: os.environ.get(VARIABLES[key]) if value in (None, "") else value for key, value in values.items()
    }


def endpoint_for(given: Mapping[str, object], names: Mapping[str, str]) -> Endpoint:
    """Opens no connection and looks up no name. `names` says what this user calls each key of `given`."""
    values = chosen(given)

    def ways_to_set(key: str) -> str:
        return f"{names[key]} or {VARIABLES[key]}"

    if not values["url"]:
        raise TellError(f"no model is set up: give its address, such as {_EXAMPLE}, in {ways_to_set('url')}")
    url = _parsed(str(values["url"]).strip())
    local = _is_this_machine(url.host)
    if not local and str(values["allow_remote"]).lower() not in ("1", "true"):
        raise TellError(
            f"nothing was sent, since {url.host} is not this machine; "
            f"to let your text go there, set {ways_to_set('allow_remote')}=1"
        )
    try:
        timeout = TIMEOUT if values["timeout"] in (None, "") else float(str(values["timeout"]))
    except ValueError:
        timeout = math.nan
    if not 0 < timeout < math.inf:
        raise TellError(f"{ways_to_set('timeout')} must be a number of seconds, more than 0")
    if not (key := os.environ.get(KEY_VARIABLE, "").strip()).isascii() or not key.isprintable():
        raise TellError(f"{KEY_VARIABLE} has characters that a key cannot have")
    base = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    address = str(url.copy_with(path=f"{base}/chat/completions"))
    return Endpoint(
        address, url.netloc.decode(), local, str(values["model"] or "") or None, timeout, key or None
    )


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
    """The answer is empty if the model was cut short. Every failure is a TellError of one line."""
    import httpx2

    options = {"model": endpoint.model, "seed": seed, "temperature": _TEMPERATURE, "max_tokens": _MAX_TOKENS}
    request = {"messages": messages} | {key: value for key, value in options.items() if value is not None}
    server = f"the model's server at {endpoint.name}"
    try:
        status, body = asyncio.run(_post(endpoint, json.dumps(request)))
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
        case {"choices": [{"finish_reason": "length"}, *_]}:
            return ""
        case {"choices": [{"message": {"content": str(text)}}, *_]}:
            return text.encode(errors="replace").decode()
    raise TellError(f"{server} did not answer with a chat completion; check the address")


async def _post(endpoint: Endpoint, request: str) -> tuple[int, bytes]:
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
                return response.status_code, b""
        return response.status_code, body


def _explanation(answer: Any) -> str:
    match answer:
        case {"error": {"message": str(said)}} | {"error": str(said)}:
            words = "".join(each if each.isprintable() else " " for each in said[:_MAX_QUOTED]).split()
            return f": {' '.join(words)}"
    return ""
