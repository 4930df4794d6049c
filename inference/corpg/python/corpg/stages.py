"""The three stages in which a model with adapters is trained: wording, order, and whole documents."""

import random
from pathlib import Path

import torch
from torch import Tensor, nn

from .batch import PADDING, Example, collate, stack_edges
from .config import Recipe
from .model import Corpg
from .pointer import order_loss
from .pretrained import read_tensors

ORDER_PARTS = ("narrow.", "graph.", "pointer.")
DRILLED_SENTENCES = 400


def begin_stage(model: Corpg, recipe: Recipe) -> None:
    """Takes over what the stage before has learnt, and freezes what this one does not teach."""
    if model.copy_gate is not None:
        # The decoder has learnt to write without copying, so the gate starts nearly shut.
        nn.init.zeros_(model.copy_gate.weight)
        nn.init.constant_(model.copy_gate.bias, 3)
    if recipe.continue_from is not None:
        model.load_state_dict(read_tensors(Path(recipe.continue_from)), strict=False)
    for name, parameter in model.named_parameters():
        if name.startswith(ORDER_PARTS) != (recipe.stage == "order"):
            parameter.requires_grad_(False)


class OrderDrills:
    """Puts unrelated sentences into the documents' graphs, so that only the edges tell the order.

    The encoder is frozen and the decoder takes no part, so each sentence is read once, and a drill costs very little.
    """

    @torch.no_grad()
    def __init__(self, model: Corpg, examples: list[Example], device: str) -> None:
        self.model = model
        sentences = [sentence for example in examples[:DRILLED_SENTENCES] for sentence in example.target]
        alone = [Example([each], [each], [[0]]) for each in sorted(sentences[:DRILLED_SENTENCES], key=len)]
        means = []
        for start in range(0, len(alone), 20):
            batch = collate(alone[start : start + 20], model.config, [], device)
            real = (batch.sentence_of != PADDING)[..., None]
            means.append((model.eval().encode_words(batch) * real).sum(1) / real.sum(1))
        self.means = torch.cat(means)

    def loss(self, batch: list[Example], draw: random.Random) -> Tensor:
        model, device = self.model, self.means.device
        assert model.graph is not None and model.pointer is not None
        edges = stack_edges(batch, model.config.epsilon).to(device)
        counts = torch.tensor([len(example.source) for example in batch], device=device)
        drawn = torch.tensor([draw.choices(range(len(self.means)), k=edges.shape[1]) for _ in batch], device=device)
        nodes = model.graph(model.narrow(self.means[drawn]), edges, counts)
        return order_loss(model.pointer(nodes, edges), counts)
