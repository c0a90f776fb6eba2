"""The bytes of a user's file as text, whichever editor or shell saved them."""

from charset_normalizer import from_bytes

_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def encoding_of(data: bytes) -> str:
    found = from_bytes(data, cp_isolation=["utf_8", "cp1252", *_WIDE], preemptive_behaviour=False)
    return found[0].encoding if found else "utf_8"


def wide_encoding_of(data: bytes) -> str | None:
    """UTF-16 or UTF-32. None for an encoding that keeps ASCII, whose bytes can be used as is."""
    encoding = encoding_of(data)
    return encoding if encoding in _WIDE else None


def decode(data: bytes) -> str:
    return data.decode(encoding_of(data), "replace").removeprefix("\ufeff")
