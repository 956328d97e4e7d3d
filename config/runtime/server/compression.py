"""Standard WebSocket compression (permessage-deflate), at little memory for each socket."""

import zlib
from typing import Any

from autobahn.websocket.compress import (
    PERMESSAGE_COMPRESSION_EXTENSION,
    PerMessageDeflate,
    PerMessageDeflateOffer,
    PerMessageDeflateOfferAccept,
)

WINDOW_BITS = 12  # A region is much like its last version, so 4 KB finds nearly all the saving.
LEVEL, MEMORY_LEVEL = 3, 5
MAX_INFLATED_BYTES = 4096


class WindowOnlyDeflate(PerMessageDeflate):
    """Keeps only the window between messages. zlib's own state would be six times as large."""

    _window = b""
    _message: Any = None

    def start_compress_message(self) -> None:
        window = b"" if self.server_no_context_takeover else self._window
        bits = -self.server_max_window_bits
        self._message = zlib.compressobj(LEVEL, zlib.DEFLATED, bits, MEMORY_LEVEL, zdict=window)

    def compress_message_data(self, data: bytes) -> bytes:
        self._window = (self._window + data)[-(2**self.server_max_window_bits) :]
        return bytes(self._message.compress(data))

    def end_compress_message(self) -> bytes:
        message, self._message = self._message, None
        return bytes(message.flush(zlib.Z_SYNC_FLUSH)[:-4])  # The protocol leaves off the marker.

    def end_decompress_message(self) -> None:
        super().end_decompress_message()
        self._decompressor = None  # It takes 40 KB, and no message refers to an earlier one.


def offer_compression(factory: Any) -> None:
    PERMESSAGE_COMPRESSION_EXTENSION[PerMessageDeflate.EXTENSION_NAME]["PMCE"] = WindowOnlyDeflate
    factory.perMessageCompressionAccept = staticmethod(_accept)


def _accept(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
    for offer in offers:
        if isinstance(offer, PerMessageDeflateOffer):
            bits = min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS)
            return PerMessageDeflateOfferAccept(
                offer,
                request_no_context_takeover=True,  # Clicks are too short to gain by it.
                window_bits=bits,
                max_message_size=MAX_INFLATED_BYTES,
            )
    return None
