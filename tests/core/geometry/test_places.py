import numpy as np

from leafgui.core.geometry.places import regions_at
from leafgui.core.geometry.region import Region, region_at


def test_it_agrees_with_asking_every_region():
    rng = np.random.default_rng(0)
    regions = [
        Region(rng.random(rng.integers(1, 200, 2)) < 0.7, *rng.integers(-50, 400, 2).tolist())
        for _ in range(30)
    ]
    points = [(x, y) for x, y in rng.uniform(-60, 600, (500, 2)).tolist()]
    found = regions_at(regions, points)
    assert found == [region_at(regions, point) for point in points]
    assert None in found
    assert len(set(found)) > 10
