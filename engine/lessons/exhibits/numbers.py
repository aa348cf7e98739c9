"""Numbers and categories as vectors, and two simple models of them."""

from typing import Annotated, Literal

import numpy as np

from lexiscope.engine.analysis.similarity.measures import cosine, euclidean, gaussian, scaled
from lexiscope.engine.errors import Refusal
from lexiscope.engine.figures.bars_and_curves import bars, line, named_dots, plot
from lexiscope.engine.figures.heat_map import heat_map
from lexiscope.engine.figures.plane import boundary_figure, regression_figure, vector_arrows
from lexiscope.engine.lessons.adapting import Among
from lexiscope.engine.lessons.answers import winners, written
from lexiscope.engine.lessons.exhibit import Between, Lines, Outcome
from lexiscope.engine.lessons.parsing import lines_in, numbers_in, place_of, table_in, words_in
from lexiscope.engine.spaces.counted.one_hot import one_hot as one_hot_rows

SCALES = {
    "none": "x' = x",
    "z-score": r"x' = \frac{x - \text{mean}}{\text{standard deviation}}",
    "min-max": r"x' = \frac{x - \min}{\max - \min}",
    "log": r"x' = \ln x",
}
MEASURES = {
    "distance": r"d(a, b) = \sqrt{\textstyle\sum_i (a_i - b_i)^2}",
    "cosine": r"\cos(a, b) = \frac{a \cdot b}{\|a\| \, \|b\|}",
}
Measure = Literal["distance", "cosine"]
HARD_MARGIN = 1000  # the cost of a point inside the margin
TOLERANCE = 1e-6  # the margin is shown to four decimals


def features(
    table: Lines,
    scale: Literal["none", "z-score", "min-max", "log"] = "none",
    measure: Measure = "distance",
) -> Outcome:
    things = table_in(table)
    vectors = scaled(things.values, scale)
    first, *others = things.names
    if measure == "cosine":
        scores = cosine(vectors[0], vectors[1:])
        nearest = winners(others, scores)
    else:
        scores = euclidean(vectors[0], vectors[1:])
        nearest = winners(others, -scores)
    return Outcome(
        {
            "Vectors": heat_map(vectors, things.names, things.columns, 300),
            "Compared": bars(others, {f"{measure.title()} to {first}": scores}, marked=nearest),
        },
        f"Each row is a vector of {len(things.columns)} numbers. "
        f"Nearest to {first}: {written(nearest)}.",
        {"nearest": nearest, "vector": vectors[0].tolist(), "size": len(things.columns)},
        rf"{SCALES[scale]} \qquad {MEASURES[measure]}",
    )


def one_hot(
    words: str, word: Annotated[str, Among("words")], dummy: bool = False, distances: bool = False
) -> Outcome:
    labels = list(dict.fromkeys(words_in(words, 2)))
    columns = labels[:-1] if dummy else labels
    if len(labels) < 2:
        raise Refusal("Type two different words or more.")
    vectors = one_hot_rows(labels, columns).toarray().astype(float)
    row = place_of(word, labels)
    apart = euclidean(vectors[:, None], vectors)
    others = np.delete(apart[row], row)
    pictures = {"Vectors": heat_map(vectors, labels, columns, 330)}
    reading = f"{labels[row]} is {written(vectors[row].tolist())}."
    if distances:
        pictures["Distances"] = heat_map(apart, labels, labels, 330)
        reading += " The second grid gives the distance between each pair."
    return Outcome(
        {**pictures},
        reading,
        {
            "vector": vectors[row].tolist(),
            "columns": len(columns),
            "distance": float(others.min()),
            "has a nearest": bool((others == others.min()).sum() == 1),
        },
        MEASURES["distance"],
    )


def regression(points: Lines, x: Annotated[float, Between(-1e6, 1e6)]) -> Outcome:
    known = np.array([numbers_in(point, 2) for point in lines_in(points, 2)])
    if np.ptp(known[:, 0]) < 1e-6:
        raise Refusal("A line needs points with two different first numbers. Change one.")
    design = np.column_stack([known[:, 0], np.ones(len(known))])
    slope, intercept = map(float, np.linalg.lstsq(design, known[:, 1])[0])
    y = slope * x + intercept
    return Outcome(
        {"Regression line": regression_figure(known, slope, intercept, x)},
        f"The line y = {slope:.3g} x {'−' if intercept < 0 else '+'} {abs(intercept):.3g} makes "
        f"the dotted errors, squared and summed, least. At x = {x:g} it gives {y:.3g}.",
        {"prediction": y, "slope": slope, "intercept": intercept},
        r"\min_{w, b} \sum_i (y_i - w x_i - b)^2",
    )


def boundary(points: Lines, new_point: str) -> Outcome:
    from sklearn.svm import SVC

    known = table_in(points, 2)
    new = numbers_in(new_point, 2)
    if len(set(known.names)) != 2:
        raise Refusal("Give each point one of two names, such as “cat 2 3” and “dog 6 5”.")
    middle = known.values.mean(axis=0)
    spread = np.ptp(known.values, axis=0).max() or 1
    model = SVC(kernel="linear", C=HARD_MARGIN, tol=TOLERANCE)
    model.fit((known.values - middle) / spread, known.names)
    if np.linalg.norm(model.coef_) < 1e-3:
        raise Refusal("No straight line parts these two kinds at all. Move a point.")
    weights = model.coef_[0] / spread
    bias = model.intercept_[0] - weights @ middle
    margin = float(2 / np.linalg.norm(weights))
    side = str(model.classes_[int(weights @ new + bias > 0)])
    drawn = boundary_figure(known.values, known.names, weights, bias, model.support_, new)
    return Outcome(
        {"SVM boundary": drawn},
        f"The {len(model.support_)} ringed points alone hold the line in place. The margin is "
        f"{margin:.2f} wide, and the new point falls on the side of {side}.",
        {"side": side, "margin": margin, "support vectors": len(model.support_)},
        r"\min_{w, b} \|w\|^2 \quad \text{with} \quad y_i (w \cdot x_i + b) \ge 1",
    )


def two_vectors(a: str, b: str, measure: Measure = "distance") -> Outcome:
    first, second = numbers_in(a, 2), numbers_in(b, 2)
    distance = float(euclidean(first, second))
    alike = float(cosine(first, second))
    if measure == "cosine" and not (first.any() and second.any()):
        raise Refusal("A vector of zeros has no direction, and so no cosine. Change a number.")
    across, up = np.abs(first - second)
    readings = {
        "distance": f"The distance is √({across:g}² + {up:g}²) = {written(distance)}.",
        "cosine": f"The angle is {np.degrees(np.arccos(np.clip(alike, -1, 1))):.0f}°, and its "
        f"cosine is {written(alike)}. The distance is {written(distance)}.",
    }
    return Outcome(
        {"Two vectors": vector_arrows(first, second, angle=measure == "cosine")},
        readings[measure],
        {"distance": distance, "cosine": alike},
        MEASURES[measure],
    )


def kernel(
    distance: Annotated[float, Between(0, 10)], width: Annotated[float, Between(0.1, 10)]
) -> Outcome:
    every = np.linspace(0, max(6, distance), 200)
    similarity = float(gaussian(np.array(distance), width))
    point = named_dots([distance], [similarity], [written(similarity)])
    drawn = plot(line(every, gaussian(every, width)), point, x="Distance, d", y="Similarity")
    return Outcome(
        {"Gaussian kernel": drawn},
        f"With a width of {width:g}, a distance of {distance:g} is a similarity of "
        f"{written(similarity)}.",
        {"similarity": similarity},
        r"k(d) = e^{-d^2 / 2 s^2}, \quad s = \text{the width}",
    )
