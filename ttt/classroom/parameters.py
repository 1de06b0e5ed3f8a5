"""What the names in a student's code say: which parameter is α, β, a depth or a side."""

import re
from collections.abc import Collection

ALPHA = re.compile("a|α|.*alpha.*|alfa|lo|low|lower", re.IGNORECASE)
BETA = re.compile("b|β|.*beta.*|hi|high|upper", re.IGNORECASE)
DEPTH = re.compile("d|.*(depth|ply|plies|level).*", re.IGNORECASE)
SIDE = re.compile("self|cls|.*(player|colou?r|turn|sign|side|agent).*", re.IGNORECASE)


def has_window(names: Collection[str]) -> bool:
    return any(map(ALPHA.fullmatch, names)) and any(map(BETA.fullmatch, names))
