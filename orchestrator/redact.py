"""Keeping credentials out of everything that is written or printed."""

import base64
import re
import threading
from urllib.parse import unquote, urlsplit, urlunsplit

MASK = "***"
_USERINFO = re.compile(r"(?<=://)[^/\s\"']{1,2000}(?=@)")
_CONDA_TOKEN = re.compile(r"(?<=/t/)[\w-]{20,}")
_LOGIN = re.compile(
    r"""(?P<scheme>https?://)(?P<login>[^/\s"<>]{1,2000})@(?P<place>[^\s"'<>@#?;,\\]+)""", re.I
)
_SHORTEST_SECRET = 4  # masking anything shorter would shred ordinary text

_secrets: tuple[str, ...] = ()
# A URL as far as its path goes, to its `user:password` and whether that was guessed.
_logins: dict[str, tuple[str, bool]] = {}
_lock = threading.Lock()


def without_credentials(url: str) -> str:
    split = urlsplit(url)
    return urlunsplit(split._replace(netloc=split.netloc.rpartition("@")[2])) if "@" in url else url


def remember(url: str) -> None:
    """Have `redact` mask this URL's password or token wherever it shows up, even alone."""
    global _secrets
    userinfo = urlsplit(url if "://" in url else f"//{url}").netloc.rpartition("@")[0]
    if not userinfo or url.startswith("ssh://"):
        return
    user, _, password = userinfo.partition(":")
    basic = base64.b64encode(unquote(f"{user}:{password}").encode()).decode()
    forms = {password or user, unquote(password or user), basic}
    with _lock:
        known = {*_secrets, *(form for form in forms if len(form) >= _SHORTEST_SECRET)}
        _secrets = tuple(sorted(known, key=len, reverse=True))


def set_logins_aside(text: str, *, guessed: bool = False) -> str:
    """The text without the `user:password@` of its URLs, which `logins_for` gives back.

    What is `guessed` may be a placeholder in a comment, and never replaces another.
    """

    def bare(found: re.Match[str]) -> str:
        url = found["scheme"] + found["place"]
        with _lock:
            if found["login"] != MASK and not (guessed and url in _logins):
                _logins[url] = found["login"], guessed
        return url

    return _LOGIN.sub(bare, text)


def logins_for(text: str) -> list[str]:
    """URLs with their credentials put back: those in the text, and what they may depend on."""
    with _lock:
        known = dict(_logins)
    named = [url for url in known if url in text]
    hosts = {urlsplit(url).netloc for url in named}
    others = [url for url in known if not known[url][1] and urlsplit(url).netloc not in hosts]
    return [url.replace("://", f"://{known[url][0]}@", 1) for url in sorted(named + others)]


def redact(text: str) -> str:
    if "://" in text:
        text = _CONDA_TOKEN.sub(MASK, _USERINFO.sub(MASK, text))
    for secret in _secrets:
        text = text.replace(secret, MASK)
    return text
