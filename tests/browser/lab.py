"""A real Jupyter server on the loopback address, driven through Chromium."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import nbformat
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
)
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
    # Only our server can be reached. A route of Playwright's would do that too, but with no cache.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--disable-gpu",  # Imitating one is slower than painting without.
]
WINDOW = {"width": 1366, "height": 900}
KERNEL = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"

expect.set_options(timeout=30_000)


class Lab:
    """Opens one notebook at a time in `page`. `outside` lists requests to any other server."""

    def __init__(self, browser, folder, url, token):
        self.folder, self.url, self.token = folder, url, token
        self.context = browser.new_context(viewport=WINDOW)
        self.context.set_default_timeout(90_000)
        self.context.on("requestfailed", self._note)
        self.outside, self.page, self._count = [], None, 0

    def _note(self, request):
        if request.failure == "net::ERR_NAME_NOT_RESOLVED":
            self.outside.append(request.url)

    def write(self, *cells):
        self._count += 1
        notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(c) for c in cells])
        notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(notebook, self.folder / f"test{self._count}.ipynb")
        return f"test{self._count}.ipynb"

    def visit(self, path):
        if self.page:
            self.page.close()
            self._end_sessions()
        self.page = self.context.new_page()
        self.page.goto(f"{self.url}/{path}{'&' if '?' in path else '?'}token={self.token}")
        return self.page

    def open(self, *cells):
        """A new notebook with these code cells, all run."""
        return self.run_notebook(self.write(*cells))

    def run_notebook(self, name):
        """In the JupyterLab that is open already, if there is one, since it is slow to load."""
        if self.page is None or self.page.is_closed() or "/lab" not in self.page.url:
            return self.run_all(f"lab/tree/{name}?reset")
        self.page.evaluate("[...jupyterapp.shell.widgets('main')].forEach(tab => tab.dispose())")
        self._end_sessions()
        self.page.set_viewport_size(WINDOW)
        self.page.mouse.move(0, 0)
        self.command("docmanager:open", path=name)
        return self._run_cells()

    def run_all(self, path):
        self.visit(path)
        return self._run_cells()

    def _run_cells(self):
        page = self.page
        page.wait_for_function(
            f"{KERNEL}?.connectionStatus == 'connected' && {KERNEL}.status == 'idle'"
        )
        page.evaluate("jupyterapp.restored.then(() => jupyterapp.shell.collapseLeft())")
        self.command("notebook:run-all-cells")
        return page

    def command(self, name, **args):
        self.page.evaluate("([n, a]) => void jupyterapp.commands.execute(n, a)", [name, args])

    def theme(self, name):
        """ "Light" or "Dark"."""
        self.command("apputils:change-theme", theme=f"JupyterLab {name}")
        self.page.wait_for_selector(
            f'body[data-jp-theme-name="JupyterLab {name}"]', state="attached"
        )
        self.page.wait_for_selector("#jupyterlab-splash", state="detached")

    def printed(self, code):
        """What `code` prints in the notebook's kernel."""
        return self.page.evaluate(
            f"""async code => {{
                const future = {KERNEL}.requestExecute({{code}});
                let text = "";
                future.onIOPub = m => {{ text += m.content.text ?? m.content.evalue ?? "" }};
                await future.done;
                return text.trim();
            }}""",
            code,
        )

    def _end_sessions(self):
        headers = {"Authorization": f"token {self.token}"}
        sessions = self.context.request.get(f"{self.url}/api/sessions", headers=headers)
        for session in sessions.json() if sessions.ok else []:
            self.context.request.delete(f"{self.url}/api/sessions/{session['id']}", headers=headers)


def lab_command(port, token):
    options = [
        "--ServerApp.ip=127.0.0.1",
        f"--ServerApp.port={port}",
        f"--IdentityProvider.token={token}",
        "--LabApp.expose_app_in_browser=True",
        "--JupyterNotebookApp.expose_app_in_browser=True",
        "--LabApp.news_url=None",
        "--LabApp.extension_manager=readonly",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    return ["jupyterlab", "--no-browser", *options, *["--allow-root"] * is_root]


@contextmanager
def running(command=lab_command):
    """Start `python -m *command(port, token)` and a browser, and yield a Lab."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token, url = secrets.token_hex(16), f"http://127.0.0.1:{port}"
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        folder, log = Path(scratch, "notebooks"), Path(scratch, "server.log")
        folder.mkdir()
        homes = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        env = os.environ | {name: str(Path(scratch, name)) for name in homes}
        env["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{env['PATH']}"
        env.pop("MPLBACKEND", None)
        settings = Path(
            env["JUPYTER_CONFIG_DIR"], "lab/user-settings/@jupyterlab/apputils-extension"
        )
        settings.mkdir(parents=True)
        (settings / "notification.jupyterlab-settings").write_text('{"fetchNews": "false"}')
        with log.open("w") as output:
            words = [sys.executable, "-m", *command(port, token)]
            server = subprocess.Popen(words, cwd=folder, env=env, stdout=output, stderr=output)
        try:
            _wait_for(server, f"{url}/api/kernels?token={token}", log)
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                yield Lab(browser, folder, url, token)
                browser.close()
        finally:
            server.terminate()
            server.wait(60)


def _wait_for(server, url, log):
    for _ in range(600):
        if server.poll() is not None:
            break
        try:
            build_opener(ProxyHandler({})).open(url, timeout=5).close()
            return
        except OSError as error:
            if hasattr(error, "code"):  # Any HTTP answer means that it is up.
                return
            time.sleep(0.2)
    raise RuntimeError(f"The server did not start:\n{log.read_text()}")
