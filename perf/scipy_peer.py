"""Runs SciPy's Floyd-Warshall on a file of n x n doubles.

The file gets the distances, and then the seconds taken.
"""

import sys
import time

import numpy as np
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import floyd_warshall


def main(path: str, n: int) -> None:
    graph = csr_matrix(np.fromfile(path).reshape(n, n))
    start = time.perf_counter()
    distances = floyd_warshall(graph)
    seconds = time.perf_counter() - start
    np.append(distances.ravel(), seconds).tofile(path)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
