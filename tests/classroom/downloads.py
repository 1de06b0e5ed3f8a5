"""Students' files, and the folders and zips that they come in."""

import json
import zipfile
from pathlib import Path

WORK = "def winner(board): ...\ndef minimax(board): ...\n"
OTHER = WORK + "# Another try.\n"
USES_HELPER = "from helper import *\ndef minimax(board): ...\n"
HELPER = "def winner(board): ...\n"


def notebook(*cells):
    return json.dumps({"cells": [{"cell_type": "code", "source": [cell]} for cell in cells]})


def write(files, folder="."):
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def zipped(files, name="class.zip"):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for member, content in files.items():
            archive.writestr(member, content)
    return name
