"""Serve the board as a web app on this computer, with Voilà."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

# Voilà's page asks another site for an icon font. The board needs none, so forbid it.
_HEADERS = {"Content-Security-Policy": "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, default=8866, help="(default: 8866)")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--dark", action="store_true", help="use the dark theme")


def run(args: argparse.Namespace) -> int:
    try:
        from voila.app import Voila
    except ImportError:
        raise ValueError("The app needs Voilà. Install it with: pip install voila") from None
    from nbformat import v4

    # The kernel starts beside its notebook, but games should be saved where the user is.
    code = f"import os, ttt\nos.chdir({str(Path.cwd())!r})\nttt.play()"
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with TemporaryDirectory() as folder:
        path = Path(folder, "ttt-lab.ipynb")
        path.write_text(v4.writes(notebook), encoding="utf-8")
        options = [f"--port={args.port}", f"--theme={'dark' if args.dark else 'light'}"]
        Voila.launch_instance(
            [str(path), "--Voila.ip=127.0.0.1", *options],
            open_browser=not args.no_browser,
            tornado_settings={"headers": _HEADERS},
        )
    return 0
