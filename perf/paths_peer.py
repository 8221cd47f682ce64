"""Times NetworKit, rustworkx, igraph and SciPy on one graph: paths_peer.py TASK FILE.

FILE holds doubles: our seconds, our checksum, n, whether the graph is directed, and then each arc's ends and
weight. Building a peer's graph is not timed. PEERS may name the ones to run.
"""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

import igraph
import networkit
import numpy as np
import rustworkx
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import shortest_path

Arcs = dict[tuple[int, int], float]
Tasks = dict[str, Callable[[], Any]]


def with_networkit(n: int, arcs: Arcs, directed: bool, weighted: bool) -> Tasks:
    graph = networkit.Graph(n, weighted=weighted, directed=directed)
    for (u, v), weight in arcs.items():
        graph.addEdge(u, v, weight)
    variant = networkit.centrality.ClosenessVariant.GENERALIZED
    return {
        "pairs": lambda: networkit.distance.APSP(graph).run(),
        "closeness": lambda: networkit.centrality.Closeness(graph, True, variant).run(),
        "betweenness": lambda: networkit.centrality.Betweenness(graph).run(),
    }


def with_rustworkx(n: int, arcs: Arcs, directed: bool, weighted: bool) -> Tasks:
    graph = rustworkx.PyDiGraph() if directed else rustworkx.PyGraph()
    graph.add_nodes_from(range(n))
    graph.add_edges_from([(u, v, weight) for (u, v), weight in arcs.items()])
    if weighted:
        return {
            "pairs": lambda: rustworkx.all_pairs_dijkstra_path_lengths(graph, float),
            "closeness": lambda: rustworkx.newman_weighted_closeness_centrality(
                graph, lambda w: 1 / w if w else 1e300
            ),
        }
    return {
        "pairs": lambda: rustworkx.distance_matrix(graph, null_value=np.inf),
        "closeness": lambda: rustworkx.closeness_centrality(graph),
        "betweenness": lambda: rustworkx.betweenness_centrality(graph),
    }


def with_igraph(n: int, arcs: Arcs, directed: bool, weighted: bool) -> Tasks:
    graph = igraph.Graph(n, list(arcs), directed=directed)
    weights = list(arcs.values()) if weighted else None
    tasks: Tasks = {
        "pairs": lambda: graph.distances(weights=weights),
        "closeness": lambda: graph.closeness(weights=weights, mode="in"),
    }
    if min(arcs.values()) > 0:
        tasks["betweenness"] = lambda: graph.betweenness(weights=weights)
    return tasks


def with_scipy(n: int, arcs: Arcs, directed: bool, weighted: bool) -> Tasks:
    graph = csr_matrix((list(arcs.values()), tuple(np.array(list(arcs)).T)), shape=(n, n))
    return {"pairs": lambda: shortest_path(graph, directed=directed, unweighted=not weighted)}


def checksum_of(peer: str, task: str, result: Any) -> float | None:
    if (peer, task) == ("scipy", "pairs"):
        return float(np.sum(result, where=np.isfinite(result)))
    return float(sum(result)) if (peer, task) == ("igraph", "betweenness") else None


def main(task: str, path: str) -> None:
    numbers = np.fromfile(path)
    ours, checksum, n, directed = numbers[0], numbers[1], int(numbers[2]), bool(numbers[3])
    arcs: Arcs = {}
    for start, end, weight in numbers[4:].reshape(-1, 3).tolist():
        u, v = (int(start), int(end)) if directed or start < end else (int(end), int(start))
        if u != v:
            arcs[u, v] = min(weight, arcs.get((u, v), weight))
    weighted = any(weight != 1 for weight in arcs.values())
    peers = {
        "networkit": with_networkit,
        "rustworkx": with_rustworkx,
        "igraph": with_igraph,
        "scipy": with_scipy,
    }
    times = []
    for peer in os.environ.get("PEERS", " ".join(peers)).split():
        run = peers[peer](n, arcs, directed, weighted).get(task)
        if run is None:
            continue
        runs: list[float] = []
        while sum(runs) < 0.5:
            began = time.perf_counter()
            result = run()
            runs.append(time.perf_counter() - began)
            theirs = checksum_of(peer, task, result)
            del result
        if theirs is not None and not np.isclose(theirs, checksum, rtol=1e-9):
            sys.exit(f"{peer} has a sum of {theirs}, and we have {checksum}")
        times.append(min(runs))
        print(f"  {peer} {times[-1] * 1e3:.0f}", end="")
    print(f"  = {min(times) / ours:.1f}x", end="")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2])
