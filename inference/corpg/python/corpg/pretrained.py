"""Starts a model from a T5 checkpoint."""

from pathlib import Path

import torch
from safetensors.torch import load_file
from torch import Tensor, nn

from .batch import PADDING, Batch
from .config import TrainingError
from .model import Combination, Corpg

T5_PARTS = ("shared.", "encoder.", "decoder.", "lm_head.")
# In standard deviations of the words' vectors.
LIFT = 30


def read_tensors(folder: Path) -> dict[str, Tensor]:
    tensors: dict[str, Tensor] = {}
    for file in sorted(folder.glob("model*.safetensors")):
        tensors |= load_file(file)
    for file in [] if tensors else sorted(folder.glob("pytorch_model*.bin")):
        tensors |= torch.load(file, map_location="cpu", weights_only=True)
    # Tied tensors are saved under whichever of their names came first.
    for name in ("encoder.embed_tokens.weight", "decoder.embed_tokens.weight"):
        if name in tensors:
            tensors.setdefault("shared.weight", tensors[name])
    return tensors


def is_t5(name: str) -> bool:
    return name.startswith(T5_PARTS) and ".adapter_" not in name


def load_t5(model: Corpg, folder: Path) -> None:
    stored = read_tensors(folder)
    wanted = {name: tensor for name, tensor in model.state_dict().items() if is_t5(name)}
    for name, tensor in wanted.items():
        if name not in stored or stored[name].shape != tensor.shape:
            raise TrainingError(f"The model in {folder} lacks the tensor {name}, or has it in another shape.")
    model.load_state_dict({name: stored[name] for name in wanted}, strict=False)


@torch.no_grad()
def pass_words_through(model: Corpg, sample: Batch) -> None:
    """Makes equation 8 nearly the identity. With random weights, the decoder could no longer read its encoder.

    The bias lifts the words clear of the ReLU, in a zigzag so tall that the norm divides every word by about the same
    number. The norm's own weights then undo both.
    """
    if not isinstance(model.combination, Combination) or model.copy_gate is None:
        return
    width = model.config.d_model
    spread = model.eval().encode_words(sample)[sample.sentence_of != PADDING].std(1).mean()
    weight = model.combination.linear.weight
    weight[:, :width] = torch.eye(width) / spread
    nn.init.normal_(weight[:, width:], std=0.1 * width**-0.5)
    zigzag = LIFT * (-1.0) ** torch.arange(width)
    model.combination.linear.bias.copy_(2 * LIFT + zigzag)
    model.combination.norm.weight.fill_(spread * LIFT)
    model.combination.norm.bias.copy_(-spread * zigzag)
    nn.init.zeros_(model.copy_gate.weight)
    nn.init.ones_(model.copy_gate.bias)


def protect(model: Corpg) -> None:
    """Freezes the vocabulary, most of which a small corpus never shows, and spares the lifted vectors from dropout."""
    model.shared.requires_grad_(False)
    if model.lm_head is not None:
        model.lm_head.requires_grad_(False)
    if isinstance(model.combination, Combination):
        model.combination.dropout.p = 0
