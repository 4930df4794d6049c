from sacrebleu.metrics import BLEU, CHRF


def load(pairs, context):
    systems = {}
    for pair in pairs:
        systems.setdefault(pair["system"], []).append(pair)
    streams = list(zip(*(pair["references"] for pair in next(iter(systems.values()))), strict=True))

    def score():
        # sacreBLEU's quickest way: the references are counted once, for all systems.
        metrics = [BLEU(references=streams, force=True), CHRF(references=streams)]
        outputs = [[pair["output"] for pair in own] for own in systems.values()]
        return [metric.corpus_score(texts, None).score for texts in outputs for metric in metrics]

    return score
