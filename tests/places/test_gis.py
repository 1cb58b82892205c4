import csv
import json

import numpy as np
import pytest
from matplotlib.path import Path

from reportgen import pipeline
from reportgen.outputs import gis
from tests.places.towns import CENTRES, analysis_of, town
from tests.support import settings_of


def features(folder, name):
    collection = json.loads((folder / gis.FOLDER / name).read_text(encoding="utf-8"))
    assert collection.keys() == {"type", "features"}  # no `crs`
    return collection["features"]


def rings_of(geometry):
    polygons = geometry["coordinates"]
    if geometry["type"] == "Polygon":
        polygons = [polygons]
    return [np.array(ring) for (ring,) in polygons]


@pytest.mark.parametrize("place", CENTRES)
def test_outlines_hold_their_points_and_never_cross_the_date_line(place, tmp_path):
    degrees = town(CENTRES[place])
    analysis = analysis_of(tmp_path, degrees, eps=150, brief=True)
    clustering = analysis.clustering
    gis.write_gis(tmp_path, analysis, clustering.numbers, {0: 'a "name"'})

    outlines, centres = features(tmp_path, gis.OUTLINES), features(tmp_path, gis.CENTRES)
    assert [each["properties"]["cluster"] for each in outlines] == [1, 2, 3]
    assert [each["properties"] for each in centres] == [each["properties"] for each in outlines]
    assert len(rings_of(outlines[0]["geometry"])) == (2 if place == "date_line" else 1)
    for feature in outlines:
        label, rings = feature["properties"]["label"], rings_of(feature["geometry"])
        assert feature["properties"]["name"] == ('a "name"' if label == 0 else None)
        inside = np.any([Path(ring).contains_points(degrees) for ring in rings], axis=0)
        assert inside[clustering.labels == label].all()
        assert not inside[(clustering.labels != label) & (clustering.labels >= 0)].any()
        for ring in rings:
            x, y = (ring - ring[0]).T
            assert (ring[0] == ring[-1]).all() and (np.abs(ring) <= [180, 90]).all()
            assert x[:-1] @ y[1:] - x[1:] @ y[:-1] > 0  # anticlockwise


def test_a_hot_spot_all_over_the_globe_is_no_larger_than_it(tmp_path):
    degrees = np.random.default_rng(0).uniform([-180, -90], [180, 90], (200, 2))
    (spot,) = analysis_of(tmp_path, degrees, eps="4000km", brief=True).hot_spots
    assert 4e8 < spot.area < 5.101e8
    (ring,) = rings_of(gis.polygon(spot.outline))
    assert Path(ring).contains_points(degrees).all()


def test_without_hot_spots_the_collections_are_empty(tmp_path):
    analysis = analysis_of(tmp_path, town(), eps=1, brief=True)
    gis.write_gis(tmp_path, analysis, analysis.clustering.numbers, {})
    assert features(tmp_path, gis.OUTLINES) == features(tmp_path, gis.CENTRES) == []


def test_the_points_keep_their_text(tmp_path):
    data = tmp_path / "data.csv"
    data.write_text(
        'name,lon,lat,label,fare\n007,190.5,10,@甲,1.5\n=1+1,190.5,10.0001,乙,\n"a,""b",20,10,乙,3.5\n',
        encoding="utf-8",
    )
    options = {"eps": 50, "min_samples": 2, "describe": ["label", "fare"], "brief": True}
    settings = settings_of(lon="lon", lat="lat", **options)
    analysis = pipeline.fit(pipeline.read(data, settings), settings)
    gis.write_gis(tmp_path, analysis, analysis.clustering.numbers, {})
    path = tmp_path / gis.FOLDER / gis.POINTS
    with path.open(encoding="utf-8-sig", newline="") as file:
        assert list(csv.reader(file)) == [
            ["id", "longitude", "latitude", "cluster", "label", "is_core", "label_", "fare"],
            ["007", "-169.5", "10.0", "1", "0", "1", "'@甲", "1.5"],
            ["'=1+1", "-169.5", "10.0001", "1", "0", "1", "乙", ""],
            ['a,"b', "20.0", "10.0", "", "-1", "0", "乙", "3.5"],
        ]
    assert (
        path.with_suffix(".csvt").read_text(encoding="utf-8").startswith('"String","Real","Real"')
    )
