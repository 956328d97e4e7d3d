from functools import lru_cache

import segno


@lru_cache(maxsize=64)
def qr_code(link: str) -> str:
    """Return the link's QR code as a data URI, for an image's `src`."""
    return segno.make_qr(link).svg_data_uri(border=3, light="#fff", omitsize=True)
