"""Times MAGMA's batched LU through PyTorch, in place on column-major matrices.

Each line of the input is a precision (0 to 3), an order and a count. The answer is in seconds.
"""

import statistics
import sys

import torch

TYPES = [torch.float32, torch.float64, torch.complex64, torch.complex128]


def seconds(precision: int, n: int, count: int) -> float:
    given = torch.rand(count, n, n, dtype=TYPES[precision], device="cuda").mul_(2).sub_(1).mT
    factors = given.clone()
    ipiv = torch.empty(count, n, dtype=torch.int32, device="cuda")
    info = torch.empty(count, dtype=torch.int32, device="cuda")
    start, end = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    times = []
    for _ in range(4):
        factors.copy_(given)
        start.record()
        torch.linalg.lu_factor_ex(factors, out=(factors, ipiv, info))
        end.record()
        end.synchronize()
        times.append(start.elapsed_time(end) / 1000)
    return float(statistics.median(times[1:]))


if __name__ == "__main__":
    torch.backends.cuda.preferred_linalg_library("magma")
    for line in sys.stdin:
        print(seconds(*map(int, line.split())), flush=True)
