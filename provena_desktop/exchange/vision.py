"""Asking a vision model, at an OpenAI-compatible address that the user chose, about two videos' frames."""

import base64
import json
import os
import re
import ssl
import time
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

from provena_desktop.model.advice.opinions import Answer, Opinion
from provena_desktop.model.errors import Refusal
from provena_desktop.model.messages import Message

KEY_VARIABLE = "PROVENA_VISION_KEY"
KEYRING_SERVICE = "provena-desktop"
# Seconds to wait for one answer. Lower values give up on slow models, such as one on a laptop.
TIMEOUT = 120.0

PROMPT_VERSION = 1
_PROMPT = """\
These pictures come in pairs: a frame of video A, then the frame of video B that was aligned with it.
Decide how the videos are related.
- "same recording": both come from one recording, though one may be cropped, recoloured, captioned or re-encoded. \
People and objects are in the very same positions in each pair.
- "same scene": the same place or set-up, but another moment, take or camera.
- "different": neither.
Reply with JSON alone: {"answer": "same recording" or "same scene" or "different", "reason": "one sentence"}"""
# Characters of a model's reason, or of a server's error, that are kept. The rest is cut off.
_LONGEST_REASON = 500
_THOUGHTS = re.compile(
    r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE
)  # either tag may be missing
# Seconds to wait before each retry after a rate limit, unless the server names its own. Each entry is one retry.
_RATE_LIMIT_WAITS = 1, 2
# The most seconds that a server may ask us to wait. Beyond that, the user is told to ask again later.
_LONGEST_WAIT = 60


class Unanswered(Refusal):
    """One question failed, and the next may not."""


def check_address(address: str) -> None:
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.username or parts.query:
            raise Refusal(
                "The address must hold no key or password. Put the key in {0}, or in the keyring.", KEY_VARIABLE
            )
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0:
            return
    raise Refusal("{0} is not a web address, such as http://localhost:11434/v1.", address)


def require_installed() -> None:
    if not (find_spec("keyring") and find_spec("openai")):
        raise Refusal("A second opinion needs an optional extra: pip install '.[opinion]'")


def _is_this_machine(host: str) -> bool:
    try:
        address = ip_address(host.removeprefix("::ffff:"))
    except ValueError:
        return host.rstrip(".").rpartition(".")[2] == "localhost"
    return address.is_loopback or address.is_unspecified


def _last_answer(text: str) -> Any:
    """The last JSON object with an answer in a reply. Models think aloud, and wrap JSON in a fence or in prose."""
    text, answers = _THOUGHTS.sub("", text), []
    for brace in re.finditer(r"\{", text):
        with suppress(ValueError, RecursionError):
            if "answer" in (found := json.JSONDecoder().raw_decode(text, brace.start())[0]):
                answers.append(found)
    return answers[-1]


class VisionModel:
    """A client for one model at an OpenAI-compatible address."""

    def __init__(self, address: str, model: str) -> None:
        import keyring
        import openai

        self._address, self._model, self._key = address, model, os.environ.get(KEY_VARIABLE, "").strip()
        with suppress(keyring.errors.KeyringError):
            self._key = self._key or keyring.get_password(KEYRING_SERVICE, address) or ""
        is_local = _is_this_machine(urlsplit(address).hostname or "")
        try:
            transport = openai.DefaultHttpxClient(
                follow_redirects=False,  # frames go only where the user said
                trust_env=not is_local,  # a proxy would take them off this machine
                verify=ssl.create_default_context() if is_local else True,  # still reads $SSL_CERT_FILE
                event_hooks={"request": [self._replace_headers]},
            )
        except (ImportError, ValueError) as error:
            # The error's text may hold the proxy's password.
            raise Refusal("{0} cannot be reached: the environment's proxy is not supported.", address) from error
        # A repeat after a time-out would send the frames again, and be paid for again.
        self._client = openai.OpenAI(
            base_url=address, api_key="none", timeout=TIMEOUT, max_retries=0, http_client=transport
        )

    def _replace_headers(self, request: Any) -> None:
        """Sets our own headers alone. The client would send the environment's OpenAI details to any address."""
        request.headers.clear()
        request.headers.update(
            {
                "Host": request.url.netloc.decode(),
                "Accept": "application/json",
                "Authorization": f"Bearer {self._key or 'none'}",
                "Content-Length": str(len(request.content)),
                "Content-Type": "application/json",
                "User-Agent": "provena-desktop",
            }
        )

    def close(self) -> None:
        self._client.close()

    def ask(self, jpegs: Sequence[bytes]) -> Opinion:
        """The model's opinion of pairs of frames. Raises `Unanswered`, or a `Refusal` if no question can succeed."""
        import openai

        urls = (f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}" for jpeg in jpegs)
        content: Any = [
            {"type": "text", "text": _PROMPT},
            *({"type": "image_url", "image_url": {"url": url}} for url in urls),
        ]
        try:
            return self._opinion(self._reply_within_rate_limit(content))
        except openai.APITimeoutError:
            raise Unanswered("{0} did not answer within {1} seconds.", self._address, f"{TIMEOUT:g}") from None
        except openai.APIConnectionError:
            raise Refusal("{0} cannot be reached.", self._address) from None
        except openai.RateLimitError:
            raise Refusal("{0} has a rate limit, which was reached. Ask again later.", self._address) from None
        except openai.APIStatusError as error:
            refused = Message("{0} refused: {1}", self._address, self._shown(error.message))
            raise (Unanswered if error.status_code in (400, 413, 422) or error.status_code >= 500 else Refusal)(
                refused
            ) from None
        except (openai.OpenAIError, ValueError, LookupError, TypeError, AttributeError):
            raise Unanswered("{0} gave a malformed answer.", self._address) from None

    def _reply_within_rate_limit(self, content: Any) -> str:
        """The model's reply. A question is repeated only if a rate limit turned it away."""
        import openai

        for wait in _RATE_LIMIT_WAITS:
            try:
                return self._reply(content)
            except openai.RateLimitError as error:
                named = error.response.headers.get("Retry-After", "")
                if (seconds := int(named) if named.isdecimal() else wait) > _LONGEST_WAIT:
                    raise
                time.sleep(seconds)
        return self._reply(content)

    def _reply(self, content: Any) -> str:
        reply = self._client.chat.completions.create(model=self._model, messages=[{"role": "user", "content": content}])
        return reply.choices[0].message.content or ""

    def _opinion(self, text: str) -> Opinion:
        reply = _last_answer(text)
        answer = Answer(reply["answer"].strip().lower().replace("_", " "))
        return Opinion(self._model, PROMPT_VERSION, answer, self._shown(reply["reason"].strip()))

    def _shown(self, text: str) -> str:
        """A server's text made fit to show: shortened, and without the key, which a server may repeat."""
        return (
            (text.replace(self._key, "(key)") if self._key else text)[:_LONGEST_REASON]
            .encode(errors="replace")
            .decode()
        )
