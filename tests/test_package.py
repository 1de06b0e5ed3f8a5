import doctest
import importlib
import json
import pkgutil
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

import ttt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LINK = r"\]\((?!http|#)([^)#]+)"
PUBLIC = ["ttt", "ttt.search", "ttt.players", "ttt.analysis", "ttt.learning", "ttt.plots"]


def loaded_by(code):
    heavy = {"numba", "pandas", "matplotlib", "ipywidgets"}
    script = f"import sys, ttt; {code}; print(*sys.modules)"
    return heavy & set(subprocess.check_output([sys.executable, "-c", script], text=True).split())


def test_importing_loads_nothing_heavy():
    assert loaded_by("ttt.Controller(ttt.Game()).move(4)") == set()


def test_a_students_process_loads_nothing_heavy():
    assert loaded_by("import ttt.classroom.grading.files, ttt.classroom.running.bots") == set()


def test_3x3_never_loads_numba():
    code = (
        "ui = ttt.play(); ui.controller.move(0); ui.values.value = True; p = ui.game.position; "
        "ttt.solve(p); ttt.evaluate(p); ttt.plots.tree(p); ttt.analysis.review(ui.game); "
        "ttt.analysis.census()"
    )
    assert "numba" not in loaded_by(code)


@pytest.mark.parametrize("name", PUBLIC)
def test_public_names_exist_hide_no_module_and_are_documented(name):
    package = importlib.import_module(name)
    modules = {module.name for module in pkgutil.iter_modules(package.__path__)}
    manual = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    for public in package.__all__:
        assert callable(getattr(package, public)) != (public in modules), public
        assert re.search(rf"\b{public}\b", manual), public


@pytest.mark.parametrize(
    "page", [p for p in PAGES if "```pycon" in p.read_text("utf-8")], ids=lambda p: p.name
)
@pytest.mark.slow
def test_the_manuals_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    for peer in re.findall(r"^>>> import (pyspiel|gymnasium)", "\n".join(blocks), re.MULTILINE):
        pytest.importorskip(peer)
    test = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page.name, str(page), 0)
    flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
    failed, attempted = doctest.DocTestRunner(optionflags=flags).run(test)
    assert attempted and not failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_manuals_links(page):
    links = re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8"))
    for name, anchor in links:
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


@pytest.mark.parametrize("path", sorted((ROOT / "notebooks").glob("*.ipynb")), ids=lambda p: p.name)
def test_notebooks_link_only_to_what_is_copied_out_with_them(path):
    cells = json.loads(path.read_text(encoding="utf-8"))["cells"]
    prose = "".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    assert set(re.findall(LINK, prose)) <= {each.name for each in path.parent.glob("*.ipynb")}


def required_on(platform, project):
    return [
        each
        for each in map(Requirement, project["dependencies"])
        if each.marker is None or each.marker.evaluate({"sys_platform": platform})
    ]


def test_conda_and_pip_ask_for_the_same_packages():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    conda = (ROOT / "environment.yml").read_text().replace("matplotlib-base", "matplotlib")
    on_linux = [f"{each.name}{each.specifier}" for each in required_on("linux", project)]
    assert sorted(re.findall(r"- (?!python)(\S+>=\S+)", conda)) == on_linux


def test_pyodide_is_not_asked_for_what_it_lacks():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    left_out = set(required_on("linux", project)) - set(required_on("emscripten", project))
    assert {each.name for each in left_out} == {"jupyterlab", "loky", "numba", "psutil"}


def test_an_intel_mac_gets_a_numba_that_has_wheels_for_it():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

    def allows(version, machine):
        mac = {"sys_platform": "darwin", "platform_machine": machine}
        return all(
            version in each.specifier
            for each in map(Requirement, project["dependencies"])
            if each.name == "numba" and (each.marker is None or each.marker.evaluate(mac))
        )

    assert allows("0.62.1", "x86_64") and allows("0.68", "arm64")
    assert not allows("0.63", "x86_64")


def test_the_package_and_the_command_give_the_same_version():
    printed = subprocess.check_output([sys.executable, "-m", "ttt", "--version"], text=True)
    assert re.match(r"\d+\.\d+\.\d+", ttt.__version__)
    assert printed == f"ttt {ttt.__version__}\n"


def test_no_test_module_imports_from_another():
    imports_a_test = re.compile(r"\b(from|import) (tests\b|\.)[\w., ]*\btest_")
    files = (ROOT / "tests").rglob("test_*.py")
    assert [file.name for file in files if imports_a_test.search(file.read_text("utf-8"))] == []
