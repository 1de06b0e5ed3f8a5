"""Reading and writing files so that nothing is lost, and the CSV that commands print or save."""

import csv
import errno
import io
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from os import PathLike
from pathlib import Path
from uuid import uuid4


def as_path(path: str | PathLike[str]) -> Path:
    """With ~ expanded. Path.expanduser would raise on a plain name such as ~game.json."""
    return Path(os.path.expanduser(path))


def as_text(data: bytes, code_page: str = "cp1252") -> str:
    """The one place where users' bytes become text. `code_page` is for what is not Unicode."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", code_page]).unicode_markup or ""


def check_writable(path: str | PathLike[str]) -> None:
    """Raise the OSError that writing would, for those who should know before a long job."""
    target = as_path(path)
    if target.is_dir():
        raise OSError(errno.EISDIR, "It is a folder. Name a file in it", os.fspath(path))
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, "Name a file in a folder that exists", os.fspath(path))
    if target.exists():
        # The mode too, because os.access lets an administrator write to anything.
        is_allowed = os.access(target, os.W_OK) and bool(target.stat().st_mode & 0o222)
    else:
        is_allowed = os.access(target.parent, os.W_OK)
    if not is_allowed or target.is_block_device():
        raise OSError(errno.EACCES, "It is read-only. Name another file", os.fspath(path))


def write_atomically(path: str | PathLike[str], content: str | bytes) -> None:
    """Replace a file whole or not at all. A pipe or a device is written to, never replaced."""
    data = content.encode() if isinstance(content, str) else content
    try:
        stream = _open_stream(as_path(path))
        if stream is None:
            check_writable(path)
            _replace(Path(os.path.realpath(as_path(path))), data)  # Through a link, not over it.
        else:
            with open(stream, "wb") as file:
                file.write(data)
    except OSError as error:
        cause = "Nothing is reading from it" if error.errno == errno.ENXIO else error.strerror
        raise OSError(error.errno, cause or str(error), os.fspath(path)) from None


def _open_stream(target: Path) -> int | None:
    """A descriptor, if the target is our own output, a pipe or a device."""
    if not target.exists():
        return None
    found = target.stat()
    for descriptor in (1, 2):  # /dev/stdout may lead to a plain file, as after ">> log".
        with suppress(OSError):
            if found.st_ino and os.path.samestat(found, os.fstat(descriptor)):
                sys.stdout.flush()
                return os.dup(descriptor)
    if stat.S_IFMT(found.st_mode) in (stat.S_IFREG, stat.S_IFDIR, stat.S_IFBLK):
        return None
    if sys.platform == "win32":
        return os.open(target, os.O_WRONLY)
    descriptor = os.open(target, os.O_WRONLY | os.O_NONBLOCK)  # Or it would wait for a reader.
    os.set_blocking(descriptor, True)
    return descriptor


def _replace(target: Path, data: bytes) -> None:
    draft = target.parent / f".{uuid4().hex}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.is_file():
            shutil.copymode(target, draft)
        os.replace(draft, target)
    finally:
        draft.unlink(missing_ok=True)


def write_csv(
    rows: Iterable[Mapping[str, object]],
    columns: Sequence[str],
    path: str | None,
    *,
    for_excel: bool = False,
) -> None:
    """To the file at `path`, or without one to standard output."""
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows({name: _defused(cell) for name, cell in row.items()} for row in rows)
    if path:
        # Excel reads a CSV as UTF-8 only after a byte-order mark. Plain ASCII needs none.
        needs_mark = for_excel and not text.getvalue().isascii()
        write_atomically(path, text.getvalue().encode("utf-8-sig" if needs_mark else "utf-8"))
    else:
        print(text.getvalue(), end="")


def _defused(cell: object) -> object:
    """A spreadsheet would run text that starts like a formula; an apostrophe stops that."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
