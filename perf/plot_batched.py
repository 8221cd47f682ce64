"""Draws the speed-up against n from the output of perf-batched.

Usage: plot_batched.py RESULTS.txt PICTURE.png
"""

import re
import sys
from pathlib import Path

import matplotlib.pyplot as plt

LAYOUTS = {"columns": "column-major", "rows": "row-major", "interleaved": "interleaved"}


def read(path: str) -> dict[str, dict[int, dict[str, float]]]:
    """Milliseconds by type, order and name."""
    results: dict[str, dict[int, dict[str, float]]] = {}
    for kind, n, rest in re.findall(r"(\w+) +getrf n = +(\d+) +ms: (.*)", Path(path).read_text()):
        times = {name: float(time) for name, time in re.findall(r"([A-Za-z_]+) ([\d.e+]+)", rest)}
        results.setdefault(kind, {})[int(n)] = times
    return results


def main(source: str, target: str) -> None:
    results = read(source)
    figure, axes = plt.subplots(1, len(results), figsize=(11, 4), sharey=True, squeeze=False)
    for axis, (kind, rows) in zip(axes[0], results.items(), strict=True):
        peers = {n: min(t for name, t in rows[n].items() if name not in [*LAYOUTS, "pass"]) for n in rows}
        axis.plot(list(rows), [peers[n] / rows[n]["pass"] for n in rows], ":k", label="a plain copy")
        for layout, label in LAYOUTS.items():
            axis.plot(list(rows), [peers[n] / rows[n][layout] for n in rows], ".-", label=label)
        axis.axhline(1, color="grey", linewidth=0.8)
        axis.set_xscale("log", base=2)
        axis.xaxis.set_major_formatter("{x:g}")
        axis.set(title=kind, xlabel="n", ylim=(0, 6))
    axes[0][0].set_ylabel("speed-up over the fastest peer")
    axes[0][0].legend(loc="upper left")
    figure.tight_layout()
    figure.savefig(target, dpi=80)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
