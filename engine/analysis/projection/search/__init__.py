"""The parts of the search for neighbours, which `graph.neighbour_graph` puts together."""
