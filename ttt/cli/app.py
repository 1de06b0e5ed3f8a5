"""Serve the board as a web app on this computer, with Voilà."""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

# Voilà's page asks another site for an icon font. The board needs none, so forbid it.
_HEADERS = {"Content-Security-Policy": "style-src 'self' 'unsafe-inline'; frame-ancestors 'self'"}

# For a page that goes without a word, as on a phone: a kernel that no page is connected to ends.
_CULLING = {"cull_idle_timeout": 120, "cull_interval": 30}


def _set_cookie(request: Any, notebook: object, cwd: str) -> None:
    """A closing page ends its kernel only if it has this cookie, which reading the token sets."""
    _ = request.xsrf_token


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
    from traitlets.config import Config

    # The kernel starts beside its notebook, but games should be saved where the user is.
    code = f"import os, ttt\nos.chdir({str(Path.cwd())!r})\nttt.play()"
    watchman = "%%javascript\n" + Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    notebook = v4.new_notebook(cells=[v4.new_code_cell(code), v4.new_code_cell(watchman)])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    with TemporaryDirectory() as folder:
        path = Path(folder, "ttt-lab.ipynb")
        path.write_text(v4.writes(notebook), encoding="utf-8")
        options = [f"--port={args.port}", f"--theme={'dark' if args.dark else 'light'}"]
        hooks = {"prelaunch_hook": _set_cookie}
        Voila.launch_instance(
            [str(path), "--Voila.ip=127.0.0.1", *options],
            config=Config(VoilaConfiguration=hooks, MappingKernelManager=_CULLING),
            open_browser=not args.no_browser,
            tornado_settings={"headers": _HEADERS},
        )
    return 0
