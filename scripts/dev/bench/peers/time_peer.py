"""Times the work that a peer script's load(input, context) returns. The counterpart of time-ours.ts."""

import importlib
import json
import re
import resource
import sys
import time
from pathlib import Path


def peak_megabytes():
    # On Linux, ru_maxrss starts at the size of the parent process. On macOS it counts bytes.
    status = Path("/proc/self/status")
    found = status.exists() and re.search(r"VmHWM:\s*(\d+)", status.read_text())
    if found:
        return int(found[1]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 1024)


script, folder = map(Path, sys.argv[1:])
job = json.loads((folder / "job.json").read_text(encoding="utf-8"))
work = importlib.import_module(script.stem).load(job["input"], job["context"])
started, used = time.perf_counter(), time.process_time()
result = work()
times = {"seconds": time.perf_counter() - started, "cpuSeconds": time.process_time() - used}
measured = {**times, "peakMegabytes": peak_megabytes(), "result": result}
(folder / "measured.json").write_text(json.dumps(measured), encoding="utf-8")
