from sentence_transformers import SentenceTransformer


def load(job, context):
    model = SentenceTransformer(job["model"], device="cpu")
    model.encode(["A model is loaded first.", "Loading is not timed."])
    # All texts in one call, which lets it sort them by length.
    texts = [pair[side] for pair in job["pairs"] for side in ["source", "output"]]

    def work():
        vectors = model.encode(texts, normalize_embeddings=True)
        return (vectors[0::2] * vectors[1::2]).sum(axis=1).tolist()

    return work
