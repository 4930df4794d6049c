import regex
from sentence_transformers import SentenceTransformer, util


def plain(text):
    return regex.sub(r"[^\p{L}\p{M}\p{N}]", "", text.lower())


def load(job, context):
    model = SentenceTransformer(job["model"], device="cpu")
    model.encode(["Ein Satz zum Aufwärmen."])
    sentences = job["sentences"]

    def work():
        found = [
            (sentences[i], sentences[j])
            for cosine, i, j in util.paraphrase_mining(model, sentences)
            if cosine >= job["threshold"]
        ]
        return [f"{first}\n{second}" for first, second in found if plain(first) != plain(second)]

    return work
