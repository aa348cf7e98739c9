"""`map VECTORS --out F.csv`: place the words of a vector file in two or three dimensions."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lexiscope.engine.analysis.clusters.grouping import CLUSTER_METHODS, ClusterSettings
from lexiscope.engine.analysis.projection.maps import NEIGHBOURS, PROJECTIONS, MapSettings
from lexiscope.engine.analysis.projection.subset import MOST_POINTS
from lexiscope.engine.commands.inputs import check_output, print_notes
from lexiscope.engine.commands.status import status
from lexiscope.engine.commands.vector_inputs import add_vector_options, vectors_from
from lexiscope.engine.errors import Refusal
from lexiscope.engine.flows.clusters import find_clusters
from lexiscope.engine.flows.maps import Map, find_positions
from lexiscope.engine.spaces.method import Setting
from lexiscope.engine.tables import write_table

TOP = Setting("top", "--top", "map only the first N words", int, 1, MOST_POINTS)


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("vectors", type=Path, metavar="VECTORS", help="a vector file")
    add("--out", required=True, type=Path, metavar="F", help="a .csv or .xlsx of word, x, y")
    add("--method", choices=PROJECTIONS, default=MapSettings.method)
    add("--top", type=int, metavar="N", help=TOP.help)
    add("--dims", type=int, choices=(2, 3), default=MapSettings.dims, help="3 adds a column z")
    add("--neighbors", type=int, default=MapSettings.neighbours, metavar="N", help=NEIGHBOURS.help)
    add("--seed", type=int, default=MapSettings.seed, help="the same seed gives the same map")
    add("--clusters", choices=CLUSTER_METHODS, help="add the columns cluster and cluster name")
    add("--k", type=int, help="the number of clusters; by default, the suggested one")
    add("--smallest", type=int, metavar="N", help="the least size of HDBSCAN's clusters")
    add_vector_options(parser)


def run(args: Namespace) -> None:
    if args.top is not None:
        TOP.checked(args.top)
    if args.k is not None and args.clusters in (None, "hdbscan"):
        raise Refusal("--k needs --clusters kmeans or --clusters hierarchical.")
    if args.smallest is not None and args.clusters != "hdbscan":
        raise Refusal("--smallest needs --clusters hdbscan.")
    settings = MapSettings(args.method, args.dims, args.neighbors, args.seed)
    clustering = ClusterSettings(args.clusters, args.k, args.smallest) if args.clusters else None
    check_output(args.out, [path for path in (args.vectors, args.metadata) if path])

    loaded = vectors_from(args, args.vectors, args.top)
    space, corpus = loaded.space, loaded.corpus
    clusters = None
    with status() as progress:
        positions = find_positions(space, len(space), settings, corpus, progress)
        if clustering is not None:
            clusters = find_clusters(space, len(space), clustering, corpus, progress)
    result = Map(positions, clusters)
    write_table(result.table, args.out)
    print_notes(list(result.notes))
    print(f"Wrote {len(result.layout.rows):,} points to {args.out}. {result.trust}")
