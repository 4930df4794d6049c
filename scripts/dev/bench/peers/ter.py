from sacrebleu.metrics import TER


def load(pairs, context):
    ter = TER()
    return lambda: [ter.sentence_score(pair["output"], [pair["source"]]).score for pair in pairs]
