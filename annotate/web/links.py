"""Personal links, and the public address that they start with."""

from urllib.parse import urlsplit

from annotate.errors import InputError


def link(base_url: str, token: str) -> str:
    """The token is the fragment, which a browser puts in no request line and no Referer."""
    return f"{checked_url(base_url)}/#{token}"


def checked_url(url: str) -> str:
    """An http or https address, without its last slash."""
    try:
        parts = urlsplit(url.strip())
        extras = parts.query or parts.fragment or "@" in parts.netloc
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and not extras:
            parts.hostname.encode("idna")
            return parts.geturl().rstrip("/")
    except ValueError:
        pass
    raise InputError(
        f"{url!r} cannot be the server's address. Write it like https://annotate.example.org "
        "or http://192.168.1.20:8000."
    )
