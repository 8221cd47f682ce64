"""NumPy and SciPy read what the program writes, and it reads what they write.

Usage: python test_numpy_peer.py PROGRAM
"""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal
from scipy.io import mmread
from scipy.sparse.csgraph import shortest_path


class Peer(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.random = np.random.default_rng(6)

    def run_program(self, *arguments: str) -> None:
        subprocess.run([sys.argv[1], *arguments], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def test_distances(self) -> None:
        graph = self.random.integers(1, 100, (60, 60)) * (self.random.random((60, 60)) < 0.03)
        expected = shortest_path(graph)
        np.savetxt(self.folder / "g.csv.gz", graph, delimiter=",")
        for name in ["d.npy", "d.mtx", "d.csv"]:
            self.run_program("apsp", "g.csv.gz", "-o", name)
        self.run_program("apsp", "g.csv.gz", "--pairs", "-o", "pairs.csv")
        assert_array_equal(np.load(self.folder / "d.npy"), expected)
        assert_array_equal(mmread(self.folder / "d.mtx"), expected)
        for name, wanted in [("d.csv", expected), ("pairs.csv", expected.reshape(-1, 1))]:
            table = np.loadtxt(self.folder / name, delimiter=",", skiprows=1, quotechar='"')
            assert_array_equal(table[:, -wanted.shape[1] :], wanted)

        for dtype in ["<f8", ">f8", "<f4", "<i8", ">i4", "i2", "i1", "u8", "u4", "u2", "u1"]:
            for array in [graph, np.asfortranarray(graph)]:
                np.save(self.folder / "g.npy", array.astype(dtype))
                self.run_program("apsp", "g.npy", "-o", "d.npy")
                assert_array_equal(np.load(self.folder / "d.npy"), expected)

    def test_solutions(self) -> None:
        for unit in [1, 1j]:
            a = self.random.random((20, 20)) + unit * self.random.random((20, 20))
            b = self.random.random(20)
            np.savetxt(self.folder / "a.csv", a, delimiter=",")
            np.save(self.folder / "b.npy", b)
            for name in ["x.npy", "x.mtx", "x.csv"]:
                self.run_program("solve", "a.csv", "b.npy", "-o", name)
            x = np.load(self.folder / "x.npy")
            assert_allclose(x[:, 0], np.linalg.solve(a, b), rtol=1e-10)
            assert_array_equal(mmread(self.folder / "x.mtx"), x)
            assert_array_equal(np.loadtxt(self.folder / "x.csv", dtype=x.dtype, ndmin=2), x)


if __name__ == "__main__":
    sys.argv[1] = str(Path(sys.argv[1]).resolve())
    unittest.main(argv=sys.argv[:1])
