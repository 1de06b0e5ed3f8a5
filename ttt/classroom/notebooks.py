"""The code in a student's notebook."""

import json
import re
from pathlib import Path

CODE = (".py", ".ipynb")

_MAGIC_ROUND_CODE = re.compile(r"\A\s*%%(time|timeit|capture|writefile|file)\b.*|^%time +", re.M)


def cells_of(notebook: Path) -> list[str]:
    try:
        cells = json.loads(notebook.read_bytes())["cells"]
        sources = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    except (ValueError, LookupError, TypeError):
        raise ValueError("it is not a notebook, or it is damaged") from None
    return [_MAGIC_ROUND_CODE.sub("", source) for source in sources]
