"""Every call of the Python API that grows with its input, at three sizes.

python -m benchmarks.python_calls CORPUS.txt [--parts corpora groups]

Each part runs in a process of its own, and a line may use the names of those before it. A line that
others need runs even if `--skip` names it. Memory is the peak of that process during the line.
Calls on a pretrained model are in benchmarks.pretrained, and training's peers in benchmarks.spaces.
"""

import os
import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import psutil

import lexiscope as lx
from benchmarks.measure import Peak, print_table
from benchmarks.sizes import each_size, parser_for

TEXT = "corpus = lx.read('text.txt')"
SHEET = "corpus = lx.read('sheet.csv', text_column='text')"
CORPORA = f"""{TEXT}
texts = corpus.texts
lx.from_texts(texts)
corpus.word_counts
corpus.frequencies().figure
corpus.sentences('water')
corpus.usage('water')
corpus.with_words(stem=True)
lx.phrases(corpus).table
lx.subsampling(corpus).figure
lx.negatives(corpus).figure
lx.subwords(corpus, 'waterfalls')
lx.Workspace().save(corpus, 'Text')
lx.Workspace().corpora['Text']
models = lx.language_models(corpus)
lx.next_word(models, 'the water').table
lx.continue_text(models, 'the water')
lx.gates(models, 'the water').figure"""
COUNTED = f"""{TEXT}
documents = lx.train(corpus, 'document')
contexts = lx.train(corpus, 'context')
lx.train(corpus, 'trigram')
lx.train(corpus, 'tfidf')
lx.train(corpus, 'ppmi')
lx.train(corpus, 'onehot')
contexts.neighbors('water')
contexts.why('water', 'house').table
contexts.analogy('man', 'king', 'woman')
lx.compare([documents, contexts], 'water').table
lx.agreement([documents, contexts]).table
lx.evaluate(contexts)"""
MODELS = f"""{TEXT}
space = lx.train(corpus, 'cbow')
space.neighbors('water')
space.why('water', 'house', corpus).table
space.explain_analogy('man', 'king', 'woman').figure
space.arithmetic('king - man + woman')
space.family([('man', 'woman'), ('king', 'queen')]).figure
space.axes([('man', 'woman')], words=['water', 'house', 'war']).figure
space.bias(['water', 'house'], ['war', 'king'], ['man', 'he'], ['woman', 'she']).summary
space.odd_one_out(['water', 'house', 'war']).summary
space.predictions('water').table
space.history().figure
space.map().figure
space.clusters().table
space.replay()
lx.neighbor_trend(corpus, 'water', space).figure
lx.evaluate(space)
space.save('vectors.bin')
lx.load('vectors.bin')
space.to_gensim()
lx.Workspace().save(space, 'Model')
space.continue_training(corpus, epochs=1)"""
RETRAINING = f"""{TEXT}
space = lx.train(corpus, 'cbow', epochs=1)
space.stability('water', runs=2).table
lx.sweep(corpus, dict(dim=[50, 100]), method='cbow', epochs=1).table
lx.train(corpus, 'svd')
lx.train(corpus, 'lsa')"""
GROUPS = f"""{SHEET}
corpus.metadata
corpus.field('year')
lx.keywords(corpus, 'group', 'group 0').table
lx.keywords(corpus, 'group', 'group 0', phrases=True).table
lx.trend(corpus, ['water', 'war'], by='year').figure
lx.concordance(corpus, 'water').table
lx.concordance(corpus, 'the', sort='right').page(1)
lx.split(corpus, 'group', 'group 0')"""
CHANGE = f"""{SHEET}
lx.change_within(corpus, 'group', 'group 0').table"""
TOPICS = f"""{SHEET}
topics = lx.train(corpus, 'lda')
lx.topic_trend(corpus, topics, by='year').figure
lx.topic_documents(corpus, topics, 1)"""
DOCUMENTS = f"""{SHEET}
terms = lx.embed(corpus, 'tfidf')
terms.search('water').table
lx.embed(corpus, 'lsa')
lx.embed(corpus, 'mean')
meanings = lx.embed(corpus, 'sif')
meanings.search('water').table
meanings.place(corpus.texts)
meanings.duplicates().table"""
THEMES = f"""{SHEET}
themes = lx.themes(corpus, 'blend')
themes.table
themes.merge(*themes.names[:2]).outline
themes.summarise('group').to_file('summary.html')
lx.theme_trend(themes, by='year').figure
lx.theme_documents(themes, themes.names[0])
themes.to_file('themed.csv')
themes.save('themes.lexiscope')"""
CATEGORIES = f"""{SHEET}
result = lx.categorise(corpus, label_column='label', model=None)
result.table
result.review
result.find('water')
result.summarise('group').to_file('summary.html')
result.to_file('sorted.csv')
result.save('categories.lexiscope')"""
PARTS = {
    "corpora": CORPORA,
    "counted": COUNTED,
    "models": MODELS,
    "retraining": RETRAINING,
    "groups": GROUPS,
    "change": CHANGE,
    "topics": TOPICS,
    "documents": DOCUMENTS,
    "themes": THEMES,
    "categories": CATEGORIES,
}


def calls(part, skip):
    names = {"lx": lx}
    for line in PARTS[part].splitlines():
        if skip.search(line) and " = " not in line:
            continue
        remark = ""
        with Peak(psutil.Process(), with_children=False) as peak:
            started = time.perf_counter()
            processor = time.process_time()
            try:
                exec(line, names)
            except lx.Refusal as refusal:
                remark = str(refusal)
            seconds = time.perf_counter() - started
        yield f"`{line}`", seconds, time.process_time() - processor, peak.megabytes, remark


def print_part(size, folder, part, skip):
    os.chdir(folder)
    os.environ["LEXISCOPE_HOME"] = str(folder / "home")
    header = [f"{part}, {size:,} words", "Seconds", "CPU (s)", "Peak MB", "Refusal"]
    print_table(header, calls(part, skip))


def main():
    args = parser_for(__doc__, PARTS).parse_args()
    for size, folder in each_size(args):
        for part in args.parts:
            with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
                fresh.submit(print_part, size, folder, part, args.skip).result()


if __name__ == "__main__":
    main()
