"""Cases worked out by hand from equation 9 and section 3.4."""

from math import log

import pytest
import samples
import torch
from corpg.batch import Example, collate
from corpg.diversity import word_weights
from corpg.prediction import Prediction, summed_loss


@pytest.mark.parametrize(
    ("source", "target", "lambdas", "weights"),
    [
        (["abcd"], "abcd", [2, 1], [1, 1, 1, 1]),
        # x is new, and counts once though its pairs are new too. b and c each keep one known pair.
        (["abcd"], "abxcd", [2, 1], [1, 1, 3, 1, 1]),
        # d is known, but neither "bd" nor "da" is. The last a has only "da".
        (["abcd"], "abda", [2, 1], [1, 1, 2, 2]),
        (["abcd"], "abda", [2], [1, 1, 1, 1]),
        (["abcd"], "xyz", [], [1, 1, 1]),
        # All pairs are known, and of the triples only "abc".
        (["abc", "cd"], "abcd", [4, 2, 0.5], [1, 1, 1, 1.5]),
        # "bc" would span two sentences, whose order means nothing.
        (["ab", "cd"], "bc", [2, 1], [2, 2]),
        # A single word is in no pair.
        (["ab"], "a", [2, 1], [1]),
    ],
)
def test_weights(source, target, lambdas, weights):
    assert word_weights(source, target, lambdas) == weights


def by_hand():
    """Of five tokens, each is generated with 1/5. The gate gives generating 1/4, and 2 holds half the attention."""
    batch = collate([Example([[2, 3, 2, 1]], [[2, 4, 1]], [[0]])], samples.config(), [2, 1])
    attention = torch.tensor([0.125, 0.5, 0.375, 0]).expand(1, 3, 4).requires_grad_()
    return batch, Prediction(torch.full((1, 3, 5), log(1 / 5)), attention, torch.full((1, 3, 1), -log(3)))


def test_copying_adds_up_the_attention_on_a_token():
    batch, prediction = by_hand()
    found = prediction.log_probabilities(batch.source, torch.arange(5)[None, None])[0, 0].exp()
    assert found.tolist() == pytest.approx([0.05, 0.05, 0.425, 0.425, 0.05])


def test_the_loss_weighs_each_token():
    batch, prediction = by_hand()
    assert summed_loss(prediction, batch, 0).item() == pytest.approx(-(2 * log(0.425) + (3 + 2) * log(0.05)))


def test_smoothing_spreads_over_the_vocabulary_and_unattended_tokens_do_no_harm():
    batch, prediction = by_hand()
    plain, uniform = summed_loss(prediction, batch, 0).item(), -(2 * log(0.425) + 3 * log(0.05)) / 5
    loss = summed_loss(prediction, batch, 0.1)
    assert loss.item() == pytest.approx(0.9 * plain + 0.1 * (2 + 3 + 2) * uniform)
    assert torch.autograd.grad(loss, prediction.attention)[0].isfinite().all()
