"""Which addresses a platform may have."""

import re

# Stricter than any URL parser, so that no parser can read another host into what passes.
_ADDRESS = re.compile(
    r"(?P<scheme>https?)://(?P<host>[a-z0-9.-]+|\[::1\])(?::(?P<port>[0-9]{1,5}))?(?:[/?][!-~]*)?",
    re.ASCII | re.IGNORECASE,
)
_LOOPBACK = re.compile(r"https?://(127(\.[0-9]+){3}|\[::1\]|([a-z0-9-]+\.)*localhost)(:[0-9]+)?")
_USUAL_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str | None:
    """The scheme, host and port, in one spelling. None unless it is HTTPS or on loopback."""
    parts = _ADDRESS.fullmatch(url)
    if parts is None:
        return None
    scheme = parts["scheme"].lower()
    port = int(parts["port"] or _USUAL_PORTS[scheme])
    origin = f"{scheme}://{parts['host'].lower()}"
    if port != _USUAL_PORTS[scheme]:
        origin += f":{port}"
    return origin if port < 2**16 and (scheme == "https" or _LOOPBACK.fullmatch(origin)) else None


def is_loopback(url: str) -> bool:
    return bool(_LOOPBACK.fullmatch(origin_of(url) or ""))


def secure(url: str) -> str:
    if origin_of(url) is None:
        raise ValueError("must be an https:// address (http:// is for loopback only)")
    return url


def host_origin(typed: str) -> str:
    """From a bare host, or from any address on it."""
    return str(origin_of(secure(typed if "://" in typed else f"https://{typed}")))
