"""Updates a model, and keeps its checkpoint."""

import math
import os
import random
from pathlib import Path

import torch
from safetensors.torch import save_file

from .adapters import paces
from .aids import corrected, drill
from .batch import Example, collate
from .config import Config, Recipe, TrainingError
from .model import Corpg
from .prediction import summed_loss
from .pretrained import is_t5, load_t5, pass_words_through, protect
from .schedule import learning_rate, passes
from .stages import OrderDrills, begin_stage

# Tokens per pass through the model. A CPU is fastest with little padding, and a GPU wants much at once.
PASS_TOKENS = {"cpu": 640, "cuda": 8192}


class Trainer:
    """Goes on from the checkpoint in `folder`, if there is one."""

    def __init__(self, folder: Path, config: Config, recipe: Recipe, examples: list[Example], device: str) -> None:
        self.folder, self.recipe, self.examples, self.device = folder, recipe, examples, device
        self.pass_tokens = PASS_TOKENS[device]
        self.updates = self.seen = 0
        checkpoint = folder / "checkpoint.pt"
        torch.manual_seed(recipe.seed)
        self.model = Corpg(config, recipe.dropout)
        if recipe.start_from is not None:
            protect(self.model)
            if recipe.stage is not None:
                load_t5(self.model, Path(recipe.start_from))
                begin_stage(self.model, recipe)
            elif not checkpoint.exists():
                load_t5(self.model, Path(recipe.start_from))
                pass_words_through(self.model, collate(examples[:4], config, []))
        self.model.to(device)
        self.order_drills = OrderDrills(self.model, examples, device) if recipe.stage == "order" else None
        trained = [parameter for parameter in self.model.train().parameters() if parameter.requires_grad]
        paced = {parameter: pace for parameter, pace in paces(self.model).items() if parameter.requires_grad}
        groups = [{"params": [parameter for parameter in trained if parameter not in paced]}]
        groups += [{"params": [parameter]} for parameter in paced]
        self.paces = [1, *paced.values()]
        self.optimizer = torch.optim.Adam(groups, betas=(0.9, 0.98), eps=1e-9, fused=True)
        if checkpoint.exists():
            self.resume(checkpoint)

    def resume(self, checkpoint: Path) -> None:
        try:
            state = torch.load(checkpoint, map_location="cpu", weights_only=True)
            self.model.load_state_dict(state["model"], strict=self.recipe.stage is None)
            self.optimizer.load_state_dict(state["optimizer"])
            self.updates, self.seen = state["updates"], state["seen"]
        except (torch.cuda.OutOfMemoryError, MemoryError):
            raise
        except Exception as error:
            raise TrainingError(f"{checkpoint} is damaged, so this run cannot go on.") from error

    def update(self, batch: list[Example]) -> float:
        """Gives the loss per target token."""
        seed = self.recipe.seed * 1_000_003 + self.updates
        torch.manual_seed(seed)
        draw = random.Random(seed)
        count = 0 if self.model.graph is None or self.recipe.stage else self.recipe.drills * len(batch)
        drills = [drill(self.examples, draw) for _ in range(count)]
        real = [corrected(example, self.recipe.correction, draw) for example in batch]
        while (loss := self.try_gradients(real + drills, draw)) is None:
            if self.pass_tokens < min(example.length for example in batch):
                raise TrainingError("Memory ran out on a single document. Use shorter ones, or a smaller model.")
            self.pass_tokens //= 2
        if not math.isfinite(loss + torch.nn.utils.clip_grad_norm_(self.model.parameters(), 1).item()):
            raise TrainingError(f"Training diverged at update {self.updates + 1}. Try a lower learning rate.")
        self.updates += 1
        self.seen += len(batch)
        for group, pace in zip(self.optimizer.param_groups, self.paces, strict=True):
            group["lr"] = pace * learning_rate(self.recipe, self.updates)
        self.optimizer.step()
        return loss

    def try_gradients(self, batch: list[Example], draw: random.Random) -> float | None:
        """None if the GPU's memory ran out."""
        self.optimizer.zero_grad()
        if self.order_drills is not None:
            loss = self.order_drills.loss(batch, draw)
            torch.autograd.backward(loss)
            return loss.item()
        tokens = sum(example.length for example in batch)
        total = 0.0
        try:
            for part in passes(batch, self.pass_tokens):
                tensors = collate(part, self.model.config, self.recipe.diversity, self.device)
                loss = summed_loss(self.model(tensors), tensors, self.recipe.label_smoothing) / tokens
                torch.autograd.backward(loss)
                total += loss.item()
        except torch.cuda.OutOfMemoryError:
            return None
        return total

    def save(self) -> None:
        """Writes the checkpoint and the model's weights, each whole or not at all."""
        frozen = self.model.config.adapter_rank > 0
        weights = {name: tensor for name, tensor in self.model.state_dict().items() if not (frozen and is_t5(name))}
        part = self.folder / "saving.part"
        state = {"model": weights, "optimizer": self.optimizer.state_dict(), "updates": self.updates, "seen": self.seen}
        with part.open("wb") as file:
            torch.save(state, file)
            file.flush()
            os.fsync(file.fileno())
        part.replace(self.folder / "checkpoint.pt")
        save_file({name: tensor.half() for name, tensor in weights.items()} if frozen else weights, part)
        part.replace(self.folder / "model.safetensors")
