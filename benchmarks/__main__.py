"""`python -m benchmarks [NAME ...]` prints the table of docs/benchmarks.md."""

import sys
from importlib import import_module
from pathlib import Path

names = sys.argv[1:] or sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
print("| Job | ttt-lab | Peer | Result | Target | Met |\n|---|---|---|---|---|---|")
all_met = True
for name in names:
    for row in import_module(f"benchmarks.bench_{name}").rows():
        print(row, flush=True)
        all_met &= row.met
sys.exit(0 if all_met else 1)
