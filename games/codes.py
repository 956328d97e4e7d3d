"""Room codes: six characters that survive being read aloud or typed on a phone."""

import re
import secrets

LENGTH = 6
# Of each set of look-alikes (0 O, 1 I L, 2 Z, 5 S, 8 B, U V), at most one is left.
ALPHABET = "ABCDEFGHJKMNPQRSTVWXY234679"

_IN_LINK = re.compile(rf"/r/(\w{{{LENGTH}}})\b")


def new_code() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(LENGTH))


def read_code(text: str) -> str:
    """The code in whatever was typed or pasted: ` ab c-23d `, or a whole invitation."""
    link = _IN_LINK.search(text)
    return re.sub(r"[\W_]", "", link[1] if link else text).upper()
