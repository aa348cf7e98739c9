"""How long Language models takes to train, and how well: `python -m benchmarks.language`."""

from benchmarks.measure import print_table, timed
from lexiscope.engine.corpus.samples import load_sample
from lexiscope.engine.flows import subwords
from lexiscope.engine.flows.sequences import guessing, negation
from lexiscope.engine.flows.sequences.models import language_models


def rows():
    speeches = load_sample("sotu")
    corpora = {
        "News": load_sample("news"),
        "Wikipedia": load_sample("wikipedia"),
        "State of the Union": speeches,
        "The same, ten times": speeches.select(list(range(len(speeches))) * 10),
    }
    for name, corpus in corpora.items():
        _, merging = timed(subwords.learn, corpus)
        models, training = timed(language_models, corpus)
        _, writing = timed(guessing.continue_text, models, models.opening, 0.8, 1)
        scores = models.perplexities
        yield (
            name,
            len(corpus.tokens),
            merging,
            training,
            writing,
            scores["Trigram"],
            scores["LSTM"],
        )


def main() -> None:
    seconds = ["2,000 merges s", "Train and test s", "Write 6 sentences s"]
    print_table(["Corpus", "Words", *seconds, "Trigram perplexity", "LSTM perplexity"], rows())
    judges, training = timed(negation.train_judges)
    print(f"\nSynthetic reviews with negation, all three trained in {training:.1f} s:")
    print_table(["Model", "Right on held-out reviews"], judges.accuracy.items())


if __name__ == "__main__":
    main()
