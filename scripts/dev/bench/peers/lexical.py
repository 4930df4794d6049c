import jiwer
import regex
from rouge_score.rouge_scorer import RougeScorer
from sacrebleu.metrics import BLEU, CHRF

ROUGES = ["rouge1", "rouge2", "rougeL"]


class UnicodeTokenizer:
    """rouge-score's own tokenizer drops every letter outside a to z."""

    word = regex.compile(r"[\p{L}\p{M}\p{N}]+")

    def tokenize(self, text):
        return self.word.findall(text.lower())


def load(pairs, context):
    bleu, chrf = BLEU(effective_order=True), CHRF()
    rouge = RougeScorer(ROUGES, tokenizer=UnicodeTokenizer())

    def score(source, output):
        rouges = rouge.score(source, output)
        return [
            bleu.sentence_score(output, [source]).score,
            chrf.sentence_score(output, [source]).score,
            100 * jiwer.wer(" ".join(source.split()), " ".join(output.split())),
            *(rouges[name].fmeasure for name in ROUGES),
        ]

    return lambda: [value for pair in pairs for value in score(**pair)]
