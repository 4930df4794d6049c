from itertools import combinations

import krippendorff
import numpy as np
from scipy import stats
from sklearn.metrics import cohen_kappa_score


def agreement(table, points):
    """`table` is units by raters, and full. What the three libraries lack is done with NumPy."""
    units, raters = table.shape
    cohen = [
        np.mean([cohen_kappa_score(a, b, labels=points, weights=weights) for a, b in combinations(table.T, 2)])
        for weights in (None, "linear", "quadratic")
    ]
    counts = (table[:, :, None] == points).sum(axis=1)
    alphas = [
        krippendorff.alpha(value_counts=counts, value_domain=points, level_of_measurement=level)
        for level in ("nominal", "ordinal", "interval")
    ]
    q, shares = len(points), counts.mean(axis=0) / raters

    def observed(weights):
        return ((counts @ weights - 1) * counts).sum() / (units * raters * (raters - 1))

    def beyond(agreeing, chance):
        return (agreeing - chance) / (1 - chance)

    gwet = [
        beyond(observed(weights), weights.sum() / (q * (q - 1)) * (shares * (1 - shares)).sum())
        for weights in (np.eye(q), 1 - (points[:, None] - points) ** 2 / (q - 1) ** 2)
    ]
    percent = observed(np.eye(q))
    between, within = raters * table.mean(axis=1).var(ddof=1), table.var(axis=1, ddof=1).mean()
    iccs = [(between - within) / (between + (raters - 1) * within), (between - within) / between]
    return [*cohen, beyond(percent, (shares**2).sum()), percent, *alphas, *gwet, *iccs]


def correlations(x, y):
    tied = np.round(x, 9), np.round(y, 9)
    return [stats.pearsonr(x, y)[0], stats.spearmanr(*tied)[0], stats.kendalltau(*tied)[0]]


def load(data, context):
    ratings = data["ratings"]
    tables = np.zeros((len(data["criteria"]), len(data["units"]), len(data["raters"])), dtype=int)
    tables[ratings["criterion"], ratings["unit"], ratings["rater"]] = ratings["score"]
    source = np.unique([unit["item"] for unit in data["units"]], return_inverse=True)[1]
    system = np.unique([unit["systems"][0] for unit in data["units"]], return_inverse=True)[1]
    units_of = [np.flatnonzero(source == each) for each in range(source.max() + 1)]
    metrics = [np.array(metric["values"]) for metric in data["metrics"]]

    def statistics(rows):
        def by_system(values):
            return np.bincount(system[rows], values) / np.bincount(system[rows])

        values = []
        for table, criterion in zip(tables, data["criteria"], strict=False):
            low, high = criterion["scale"]
            human = table[rows].mean(axis=1)
            values += [*agreement(table[rows], np.arange(low, high + 1)), *by_system(human)]
            for scores in metrics:
                values += correlations(scores[rows], human) + correlations(by_system(scores[rows]), by_system(human))
        return values

    def work():
        random = np.random.default_rng(1)
        draws = random.integers(len(units_of), size=(context["size"], len(units_of)))
        replicates = [statistics(np.concatenate([units_of[each] for each in draw])) for draw in draws]
        np.percentile(replicates, [2.5, 97.5], axis=0)
        return [float(value) for value in statistics(np.arange(len(source)))]

    return work
