"""Rebuild assets/showcase_map after the showcase vectors or the map's defaults have changed.

python -m scripts.build_showcase_map
"""

from lexiscope.engine.analysis.projection.shipped_map import FILE, save_map
from lexiscope.engine.spaces.showcase import load_showcase

if __name__ == "__main__":
    save_map(load_showcase())
    print(f"Wrote {FILE.stat().st_size:,} bytes to {FILE}")
