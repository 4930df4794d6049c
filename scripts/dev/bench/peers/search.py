import numpy
import torch
from sentence_transformers import util


def load(job, context):
    vectors = torch.from_numpy(numpy.fromfile(job["file"], dtype=numpy.float32).reshape(-1, job["dimensions"]))
    return lambda: [
        f"{i} {j}" for cosine, i, j in util.paraphrase_mining_embeddings(vectors) if cosine >= job["threshold"]
    ]
