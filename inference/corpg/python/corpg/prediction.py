"""The copy mechanism's mixture, and the loss."""

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional

from .batch import PADDING, Batch


@dataclass(frozen=True)
class Prediction:
    """For each place of the target, the distribution of the token there. The mixture is never built in full."""

    # [batch, places, vocabulary], as logarithms.
    generated: Tensor
    # [batch, places, source tokens].
    attention: Tensor
    # [batch, places, 1]: the logit of generating rather than copying. None without the copy mechanism.
    gate: Tensor | None

    def log_probabilities(self, source: Tensor, tokens: Tensor) -> Tensor:
        """Of `tokens`, which is [batch, places or 1, any number]."""
        generated = self.generated.gather(2, tokens.expand(-1, self.generated.shape[1], -1))
        if self.gate is None:
            return generated
        matches = (source[:, None, :, None] == tokens[:, :, None, :]).to(self.attention.dtype)
        copied = torch.einsum("bps,bpst->bpt", self.attention, matches)
        log_copied = torch.where(copied > 0, copied.clamp_min(1e-30).log(), -torch.inf)
        return torch.logaddexp(
            functional.logsigmoid(self.gate) + generated, functional.logsigmoid(-self.gate) + log_copied
        )

    def mean_log_probability(self, batch: Batch) -> Tensor:
        """Over the whole vocabulary. Copying changes it only at the source's tokens."""
        mean = self.generated.mean(2)
        if self.gate is None:
            return mean
        log_gate = functional.logsigmoid(self.gate)
        tokens = batch.source[:, None]
        uncopied = log_gate + self.generated.gather(2, tokens.expand_as(self.attention))
        real = batch.sentence_of != PADDING
        repeats = ((tokens == batch.source[:, :, None]) & real[:, None]).sum(2).clamp_min(1)
        gains = (self.log_probabilities(batch.source, tokens) - uncopied) * (real / repeats)[:, None]
        return mean + log_gate[..., 0] + gains.sum(2) / self.generated.shape[2]


def summed_loss(prediction: Prediction, batch: Batch, smoothing: float) -> Tensor:
    """Equation 9, summed over the batch's tokens."""
    fit = prediction.log_probabilities(batch.source, batch.target[..., None])[..., 0]
    if smoothing > 0:
        fit = torch.lerp(fit, prediction.mean_log_probability(batch), smoothing)
    return -(fit * batch.weights).sum()
