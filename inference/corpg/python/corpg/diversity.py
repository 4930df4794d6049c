"""The diversity coefficient of equation 9 and Appendix A."""

from collections.abc import Hashable, Sequence


def word_weights(source: Sequence[Sequence[Hashable]], target: Sequence[Hashable], lambdas: list[float]) -> list[float]:
    """Weighs each word of a target sentence by 1 + lambda N, for the least N at which all its N-grams are new.

    N-grams stay inside sentences, since the source is a set of sentences and has no order.
    """
    weights = [1.0] * len(target)
    # Longer N-grams come first, so that the least N has the last word.
    for n, extra in reversed(list(enumerate(lambdas, 1))):
        known = {tuple(sentence[at : at + n]) for sentence in source for at in range(len(sentence) - n + 1)}
        is_known = [tuple(target[at : at + n]) in known for at in range(len(target) - n + 1)]
        for at in range(len(target)):
            holding = is_known[max(0, at - n + 1) : at + 1]
            if holding and not any(holding):
                weights[at] = 1 + extra
    return weights
