"""BERTopic at its defaults, for benchmarks/themes.py, which runs this in BERTopic's environment.

Each argument is a .npz of texts and vectors. A JSON list of results is printed.
"""

import json
import sys
import time

import numpy as np
from bertopic import BERTopic


def topics(texts, vectors):
    model = BERTopic(language="multilingual", embedding_model=None)
    model.umap_model.random_state = 1
    model.language = None  # or it would fetch a sentence model that it has no use for
    started = time.process_time()
    found, _ = model.fit_transform(texts, vectors)
    seconds = time.process_time() - started
    assigned = found
    if -1 in found:
        assigned = model.reduce_outliers(texts, found, strategy="embeddings", embeddings=vectors)
    return {"seconds": seconds, "found": list(map(int, found)), "all": list(map(int, assigned))}


if __name__ == "__main__":
    sets = [np.load(path) for path in sys.argv[1:]]
    for size in (300, 4200):  # UMAP compiles other code above 4,096 rows; neither is timed
        topics(sets[0]["texts"][:size].tolist(), sets[0]["vectors"][:size, :16])
    print(json.dumps([topics(each["texts"].tolist(), each["vectors"]) for each in sets]))
