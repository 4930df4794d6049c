from bert_score import BERTScorer


def load(job, context):
    scorer = BERTScorer(model_type=job["model"], device="cpu")
    scorer.score(["Loading is not timed."], ["A model is loaded first."])
    outputs, sources = ([pair[side] for pair in job["pairs"]] for side in ["output", "source"])
    return lambda: scorer.score(outputs, sources)[2].tolist()
