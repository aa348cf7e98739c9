"""`map VECTORS --out F.csv`: place the words of a vector file in two or three dimensions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexiscope.engine.analysis.clusters.grouping import GROUPINGS, Grouping, cluster
from lexiscope.engine.analysis.clusters.names import name_clusters
from lexiscope.engine.analysis.projection.describe import map_table, trust
from lexiscope.engine.analysis.projection.maps import NEIGHBOURS, PROJECTIONS, Recipe, project
from lexiscope.engine.analysis.projection.subset import MOST_POINTS
from lexiscope.engine.commands.inputs import check_output, print_notes
from lexiscope.engine.commands.status import status
from lexiscope.engine.errors import Refusal
from lexiscope.engine.spaces.method import SEED, Setting
from lexiscope.engine.spaces.vector_files.read import read_vectors
from lexiscope.engine.tables import write_table

TOP = Setting("top", "--top", "map only the first N words", int, 1, MOST_POINTS)
K = Setting("k", "--k", "the number of clusters; by default, the suggested one", int, 1, 400)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("vectors", type=Path, metavar="VECTORS", help="a vector file")
    add("--out", required=True, type=Path, metavar="F", help="a .csv or .xlsx of word, x, y")
    add("--method", choices=PROJECTIONS, default=Recipe.method)
    add("--top", type=int, metavar="N", help=TOP.help)
    add("--dims", type=int, choices=(2, 3), default=Recipe.dims, help="3 adds a column z")
    add("--neighbors", type=int, default=Recipe.neighbours, metavar="N", help=NEIGHBOURS.help)
    add("--seed", type=int, default=Recipe.seed, help="the same seed gives the same map")
    add("--clusters", choices=GROUPINGS, help="add the columns cluster and cluster name")
    add("--k", type=int, help=K.help)


def run(args: Namespace) -> None:
    checks = (TOP, args.top), (K, args.k), (NEIGHBOURS, args.neighbors), (SEED, args.seed)
    for setting, value in checks:
        if value is not None:
            setting.check(value)
    if args.k and args.clusters in (None, "hdbscan"):
        raise Refusal("--k needs --clusters kmeans or --clusters hierarchical.")
    check_output(args.out, [args.vectors])

    space = read_vectors(args.vectors, args.top)
    recipe = Recipe(args.method, args.dims, args.neighbors, args.seed)
    with status() as progress:
        chart = project(space, len(space), recipe, progress)
        grouping = Grouping(args.clusters, args.k)
        clusters = args.clusters and cluster(space, len(space), grouping, progress)
    names = name_clusters(space, clusters) if clusters else []
    write_table(map_table(space, chart, clusters, names), args.out)
    print_notes([*space.notes, *chart.notes, *(clusters.notes if clusters else ())])
    if len(chart.unplaced):
        print_notes([f"{len(chart.unplaced):,} vectors of zeros are listed with no position."])
    print(f"Wrote {len(chart.rows):,} points to {args.out}. {trust(chart)}")
