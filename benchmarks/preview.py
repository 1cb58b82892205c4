"""Times the page's preview: from a slider's move to the new clusters, through a real server.

Each move is to a value that has not been fitted yet. The time covers both of the page's requests
and the parsing of the answer, but not the drawing.
"""

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterable
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import numpy as np
import psutil
from compare import REPORTGEN, print_header, print_row
from tables import blobs, save

from reportgen.methods.hierarchical.tree import MAX_ROWS


class Page:
    """Asks what the method screen does."""

    def __init__(self, address: str, server: psutil.Process) -> None:
        root, _, screen = address.partition("#/draft/")
        self.draft = f"{root}api/drafts/{screen.removesuffix('/table')}"
        self.server, self.map_key = server, ""
        self.opener = build_opener(ProxyHandler({}))

    def move(self, options: dict) -> dict:
        body, headers = json.dumps({"options": options}), {"Content-Type": "application/json"}
        self.opener.open(Request(f"{self.draft}/options", body.encode(), headers)).close()
        with self.opener.open(f"{self.draft}/preview?map={self.map_key}") as answer:
            preview = json.load(answer)
        self.map_key = preview["mapKey"]
        return preview

    def timed(self, options: dict) -> tuple[float, float]:
        """Milliseconds on the clock, and of the server's CPU."""
        start, cpu = time.perf_counter(), sum(self.server.cpu_times()[:2])
        self.move(options)
        return 1e3 * (time.perf_counter() - start), 1e3 * (sum(self.server.cpu_times()[:2]) - cpu)


def sweep(page: Page, start: dict, name: str, values: Iterable) -> None:
    first, _ = page.timed(start)
    clock, cpu = zip(*(page.timed(start | {name: value}) for value in values), strict=True)
    times = (first, statistics.median(clock), max(clock), statistics.median(cpu), max(cpu))
    print_row(f"{start['method']}, {name}", *(f"{each:,.0f} ms" for each in times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=10_000)
    parser.add_argument("--features", type=int, default=8)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        data = save(blobs(options.rows, options.features, options.seed), Path(work, "data.csv"))
        command = [REPORTGEN, "app", data, "--no-browser", "--out", work]
        server = psutil.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        try:
            page = Page(server.stdout.readline().strip(), server)
            clock, cpu = page.timed({})
            print(
                f"The first preview, with its recommendation: {clock:,.0f} ms ({cpu:,.0f} of CPU)\n"
            )
            eps = page.move({"method": "dbscan", "eps": "auto"})["parameters"]["eps"]
            print_header("Slider", "On choosing", "Median", "Slowest", "Median CPU", "Most CPU")
            dbscan = {"method": "dbscan", "eps": eps, "min_samples": 5}
            sweep(page, dbscan, "eps", (eps * np.geomspace(0.25, 4, 20)).tolist())
            sweep(page, dbscan, "min_samples", range(2, 41, 2))
            for method in ["hierarchical", "kmeans"] if options.rows <= MAX_ROWS else ["kmeans"]:
                sweep(page, {"method": method, "clusters": "auto"}, "clusters", range(2, 16))
        finally:
            server.terminate()
            server.wait()
    print(f"\nLoad average: {psutil.getloadavg()[0]:.1f}, on {psutil.cpu_count()} cores")


if __name__ == "__main__":
    main()
