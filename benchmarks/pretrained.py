"""How quickly a loaded pretrained model answers: `python -m benchmarks.pretrained`.

Models that the workspace lacks are downloaded first. Without the transformers extra, MiniLM alone
is timed. Each time includes making the figures, and is the median over different sentences.
"""

from statistics import median

import lexiscope as lx
from benchmarks.measure import print_table, timed
from lexiscope.engine.spaces.transformers.extra import has_extra
from lexiscope.engine.spaces.transformers.model_folders import BERT, GPT2, folder_of

SENTENCES = [
    "The students in the back row asked why the model had chosen the",
    "After a long winter the farmers of the valley were glad to see the",
    "She told the committee that nobody in the room had ever read the",
    "Prices rose again last month, and few people were surprised by the",
    "When the train finally arrived we could not find our seats in the",
]
SENTENCE_GOAL = 1
MAP_GOAL = 10


def per_sentence(answer):
    answer("The first call loads the")
    return median(timed(answer, sentence)[1] for sentence in SENTENCES)


def draw_attention(sentence):
    result = lx.attention(sentence)
    return result.figure, result.overview


def rows():
    yield "Attention, every head", per_sentence(draw_attention), "", SENTENCE_GOAL
    corpus = lx.sample("sotu")
    lx.senses(corpus, "fine")
    result, seconds = timed(lx.senses, corpus, "interest")
    seconds += timed(lambda: result.figure)[1]
    yield f"{len(result.table):,} uses found, read and mapped in 7 layers", seconds, "", MAP_GOAL
    if not has_extra():
        return
    ours = per_sentence(lambda text: lx.fill_blank(f"{text} ___.").figure)
    from transformers import pipeline

    fill = pipeline("fill-mask", str(folder_of(BERT)))
    yield "Fill a blank", ours, per_sentence(lambda text: fill(f"{text} [MASK].")), SENTENCE_GOAL
    ours = per_sentence(lambda text: lx.next_token(text, length=0).figure)
    yield "Next token", ours, "", SENTENCE_GOAL
    ours = per_sentence(lambda text: lx.next_token(text, length=12).figure)
    write = pipeline("text-generation", str(folder_of(GPT2)))
    theirs = per_sentence(lambda text: write(text, max_new_tokens=12, do_sample=True))
    yield "Write 12 tokens", ours, theirs, SENTENCE_GOAL
    documents = lx.embed(lx.sample("costs"), "multilingual")
    yield "Search by the multilingual model", per_sentence(documents.search), "", SENTENCE_GOAL


if __name__ == "__main__":
    print_table(["Work", "Lexiscope (s)", "transformers' pipeline (s)", "Goal (s)"], rows())
