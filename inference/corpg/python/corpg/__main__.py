"""`python -m corpg FOLDER DOCUMENTS DEVICE` trains until that many documents have been seen, over all epochs.

FOLDER holds config.json, recipe.json and examples.jsonl. Each line of output is a JSON object.
"""

import json
import os
import signal
import sys
import threading
import time
from pathlib import Path

import torch

from .batch import Example
from .config import Config, Recipe, TrainingError
from .schedule import batches
from .trainer import Trainer

SAVE_EVERY_SECONDS = 300


stop = threading.Event()


def report(**fields: object) -> None:
    try:
        os.write(sys.stdout.fileno(), f"{json.dumps(fields)}\n".encode())
    except BrokenPipeError:
        # The command that reads the reports was killed.
        stop.set()


def choose_device(wanted: str) -> str:
    if wanted == "cuda" and not torch.cuda.is_available():
        raise TrainingError(
            f"PyTorch in {sys.executable} finds no CUDA device. Install NVIDIA's driver and a CUDA build of PyTorch."
        )
    return "cuda" if wanted != "cpu" and torch.cuda.is_available() else "cpu"


def train(folder: Path, documents: int, device: str) -> None:
    for number in signal.Signals:
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP"):
            signal.signal(number, lambda *_: stop.set())
    # Subnormal numbers, which sharp attention gives, take a CPU many times as long.
    torch.set_flush_denormal(True)
    if device == "cuda":
        torch.set_float32_matmul_precision("high")

    recipe = Recipe(**json.loads((folder / "recipe.json").read_text(encoding="utf-8")))
    with (folder / "examples.jsonl").open(encoding="utf-8") as lines:
        examples = [Example(**json.loads(line)) for line in lines]
    trainer = Trainer(folder, Config.read(folder), recipe, examples, device)
    saved = time.monotonic()
    for batch in batches(examples, recipe, trainer.seen):
        if trainer.seen >= documents or stop.is_set():
            break
        started = time.monotonic()
        loss = trainer.update(batch)
        report(seen=trainer.seen, documents=len(batch), loss=loss, seconds=time.monotonic() - started, device=device)
        if time.monotonic() - saved > SAVE_EVERY_SECONDS:
            trainer.save()
            saved = time.monotonic()
    trainer.save()
    report(saved=trainer.seen)


if __name__ == "__main__":
    try:
        train(Path(sys.argv[1]), int(sys.argv[2]), choose_device(sys.argv[3]))
    except (torch.cuda.OutOfMemoryError, MemoryError):
        report(error="The device has too little free memory for this model. The last checkpoint stands.")
        sys.exit(2)
    except (TrainingError, OSError) as error:
        report(error=str(error))
        sys.exit(2)
