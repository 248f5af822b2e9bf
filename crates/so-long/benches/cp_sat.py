"""Times `so_long route` beside OR-Tools CP-SAT (a circuit constraint, one worker) and compares their answers.

    pip install ortools
    python crates/so-long/benches/cp_sat.py target/release/so_long MAP.ber...

Our time is the whole process's. CP-SAT's is its solve alone, without measuring distances or building the model.
"""

import argparse
import json
import subprocess
import sys
import time
from collections import deque
from importlib import import_module
from pathlib import Path


def distances(cells: str, width: int, start: int) -> dict[int, int]:
    found = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for near in (cell - width, cell + width, cell - 1, cell + 1):
            if cells[near] != "1" and near not in found:
                found[near] = found[cell] + 1
                if cells[near] != "E":
                    queue.append(near)
    return found


def cp_sat(path: Path, limit: float) -> tuple[float, float, float]:
    """The best length, the bound and the seconds taken."""
    cp_model = import_module("ortools.sat.python.cp_model")
    rows = path.read_text(encoding="utf-8-sig").split()
    cells = "".join(rows)
    # Node 0 is left as the player and entered as the exit.
    starts = [cells.index("P")] + [cell for cell, tile in enumerate(cells) if tile == "C"]
    ends = [cells.index("E"), *starts[1:]]
    model = cp_model.CpModel()
    arcs, costs = [], []
    for a, start in enumerate(starts):
        far = distances(cells, len(rows[0]), start)
        for b, end in enumerate(ends):
            if a != b:
                arcs.append((a, b, model.new_bool_var("")))
                costs.append(far[end])
    model.add_circuit(arcs)
    model.minimize(cp_model.LinearExpr.weighted_sum([arc[2] for arc in arcs], costs))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # Without this, a single worker makes no subtour cuts and is far slower.
    solver.parameters.linearization_level = 2
    solver.parameters.max_time_in_seconds = limit
    has_route = solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE)
    return (
        solver.objective_value if has_route else float("inf"),
        solver.best_objective_bound,
        solver.wall_time,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program")
    parser.add_argument("maps", nargs="+", type=Path)
    parser.add_argument("--limit", type=float, default=60, help="seconds for each solver on each map")
    args = parser.parse_args()
    disagreements = 0
    print("map\tmoves\tbound\tseconds\tcp_sat_moves\tcp_sat_bound\tcp_sat_seconds\tratio")
    for path in args.maps:
        started = time.perf_counter()
        command = [args.program, "route", path, "--json", f"--time-limit={args.limit}"]
        ours = json.loads(subprocess.check_output(command))
        seconds = time.perf_counter() - started
        moves, bound, theirs = cp_sat(path, args.limit)
        disagreements += ours["lower_bound"] > moves or bound > ours["moves"]
        print(
            f"{path.name}\t{ours['moves']}\t{ours['lower_bound']}\t{seconds:.4f}",
            end="\t",
        )
        print(
            f"{moves:.0f}\t{bound:.0f}\t{theirs:.2f}\t{theirs / seconds:.0f}",
            flush=True,
        )
    if disagreements:
        print(
            f"the solvers contradict each other on {disagreements} maps",
            file=sys.stderr,
        )
    return min(disagreements, 1)


if __name__ == "__main__":
    sys.exit(main())
