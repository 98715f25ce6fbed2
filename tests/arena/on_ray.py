"""Run by on_ray.sh, which makes the network namespace."""

import os
import socket
import sys
from pathlib import Path

from johnville.arena.match import play_match

TESTS = str(Path(__file__).resolve().parent.parent)
MATCHES = [
    ("john", ["heuristic", "support.entrants:dicey", "support.entrants:raises"], {"games": 40_000}),
    ("internville", ["heuristic", "naive"], {"precision": 0.005}),
]


def main():
    if [name for _, name in socket.if_nameindex()] != ["lo"]:
        sys.exit("This starts Ray, so run it through on_ray.sh.")
    sys.path.append(TESTS)
    os.environ |= {"PYTHONPATH": os.pathsep.join(sys.path), "RAY_USAGE_STATS_ENABLED": "0"}
    from ray.cluster_utils import Cluster

    node = {"node_ip_address": "127.0.0.1", "object_store_memory": 100_000_000}
    head = {**node, "num_cpus": 0, "include_dashboard": False}
    cluster = Cluster(initialize_head=True, head_node_args=head)
    try:
        for _ in range(2):
            cluster.add_node(num_cpus=1, **node)
        for game, entrants, limit in MATCHES:
            remote = play_match(game, entrants, seed=1, ray=cluster.address, **limit)
            assert remote == play_match(game, entrants, seed=1, workers=1, **limit)
            print(f"{game}: {remote.games:,} games on Ray equal the local run.")
    finally:
        cluster.shutdown()


if __name__ == "__main__":
    main()
