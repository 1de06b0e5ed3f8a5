"""Loading numba: only when needed, cached between processes, and never at the cost of a cancel."""

import os
import shutil
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import ttt
from ttt.engine.boards.loading import Kernel
from ttt.work import Cancelled, Watch, watching

# A kernel that compiles in a moment, with its helper in another file.
TINY = """
from ttt.engine.boards.kernels.tiny_helper import helper
def tiny(number):
    return helper(number)
"""
HELPER = """
from ttt.engine.boards.kernels.jit import kernel
@kernel
def helper(number):
    return number + {}
"""
RUN_TINY = """
from ttt.engine.boards.loading import Kernel
tiny = Kernel("tiny", "tiny", lambda: (0,))
print(tiny(10), sum(tiny.start().result().stats.cache_hits.values()))
"""


def python(code, folder=None, **variables):
    environment = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR" or not folder}
    done = subprocess.run(
        [sys.executable, "-B", "-c", code],
        cwd=folder or Path(ttt.__file__).parents[1],
        env={**environment, **variables},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.fixture
def kernels(tmp_path):
    """The kernels folder of a fresh copy of the package."""
    source = Path(ttt.__file__).parent
    shutil.copytree(source, tmp_path / "ttt", ignore=shutil.ignore_patterns("__pycache__"))
    folder = tmp_path / "ttt" / "engine" / "boards" / "kernels"
    (folder / "tiny.py").write_text(TINY)
    (folder / "tiny_helper.py").write_text(HELPER.format(1))
    return folder


def test_3x3_never_loads_numba():
    code = """
import sys, ttt
from ttt import engine
for p in (ttt.Rules(3).start(), ttt.Rules(3, misere=True).start("O"), ttt.Rules((9,), 3).start()):
    ttt.solve(p), ttt.evaluate(p), engine.choose(p, 1), engine.appraise(p, 1)
print(ttt.analysis.census().positions, "numba" in sys.modules)
"""
    assert python(code) == ["5478", "False"]


@pytest.mark.slow
def test_the_engine_runs_in_two_successive_processes():
    code = """
import ttt
from ttt.engine.boards.guesser import LOOK_AHEAD
from ttt.engine import choose
from ttt.engine.boards.prover import PROVE
print(ttt.solve(ttt.Rules((6, 5), 4).start()).value, bool(choose(ttt.Rules(9, 5).start(), 0.05)))
print(*(len(kernel.start().result().stats.cache_hits) for kernel in (PROVE, LOOK_AHEAD)))
"""
    assert python(code)[:2] == ["100", "True"]
    assert python(code) == ["100", "True", "1", "1"]


@pytest.mark.slow
def test_the_cache_survives_damage_and_notices_an_edit_to_another_file(kernels, tmp_path):
    assert python(RUN_TINY, tmp_path) == ["11", "0"]
    assert python(RUN_TINY, tmp_path) == ["11", "1"]
    (kernels / "tiny_helper.py").write_text(HELPER.format(2))
    assert python(RUN_TINY, tmp_path) == ["12", "0"]
    for index in kernels.glob("__pycache__/*.nbi"):
        index.write_bytes(b"damaged")
    assert python(RUN_TINY, tmp_path) == ["12", "0"]
    assert python(RUN_TINY, tmp_path) == ["12", "1"]  # It has been repaired.
    for code in kernels.glob("__pycache__/*.nbc"):
        code.write_bytes(code.read_bytes()[:100])
    assert python(RUN_TINY, tmp_path) == ["12", "0"]
    assert python(RUN_TINY, tmp_path) == ["12", "1"]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="This system cannot fork.")
@pytest.mark.parametrize("wait", [0, 0.3])
@pytest.mark.slow
def test_a_process_forked_during_compilation_can_use_the_kernel(kernels, tmp_path, wait):
    code = f"""
import gc, os, signal, time
from ttt.engine.boards.loading import Kernel
tiny = Kernel("tiny", "tiny", lambda: (0,))
tiny.start()
time.sleep({wait})
gc.disable()
child = os.fork()
signal.alarm(200)
print(tiny(10), gc.isenabled(), flush=True) if child == 0 else print(os.wait()[1], tiny(20))
"""
    assert python(code, tmp_path) == ["11", "False", "0", "21"]


@pytest.mark.slow
def test_it_works_with_nowhere_to_keep_a_cache(kernels, tmp_path):
    # Files where the folders would go stop even a user whom permissions do not.
    (kernels / "__pycache__").touch()
    (tmp_path / "home").touch()
    home = str(tmp_path / "home")
    assert python(RUN_TINY, tmp_path, HOME=home, XDG_CACHE_HOME=home) == ["11", "0"]
    assert not list(tmp_path.rglob("*.nbi"))


def test_a_wait_for_the_compiler_is_announced_and_can_be_cut_short():
    release, notices = threading.Event(), []

    class Spy(Watch):
        def check(self):
            notices.append(self.compiling)
            super().check()

    class Slow(Kernel):
        def _compile(self, compiled):
            release.wait()
            compiled.set_result(bool)

    slow = Slow("", "", tuple)
    try:
        with watching(Spy(cancelled=True)) as watch, pytest.raises(Cancelled):
            slow.load()
        with watching(Spy(hurried=True)):
            assert not slow.load(can_hurry=True)
    finally:
        release.set()
    assert notices == [True, True]
    assert not watch.compiling
    assert slow.load()


def test_a_failure_to_compile_reaches_the_caller():
    with pytest.raises(ModuleNotFoundError, match="missing"):
        Kernel("missing", "missing", tuple).load()
