"""Synthetic places, and scikit-learn's haversine results to hold ours against."""

import numpy as np
from sklearn.cluster import DBSCAN
from sklearn.metrics.pairwise import haversine_distances

from reportgen import pipeline
from tests.support import ROOT, settings_of, write_table

R = 6_371_008.8
CITY = ROOT / "examples" / "city.csv"
CITY_COLUMNS = {"lon": "上车经度", "lat": "上车纬度"}
CENTRES = {
    "harbin": (126.6, 45.75),
    "date_line": (180, -16.8),
    "north_pole": (0, 90),
    "south_pole": (40, -89.999),
}
WORLD = np.random.default_rng(0).uniform([-180, -90], [180, 90], (700, 2))


def around(centre, metres):
    """The places so far east and north of a centre, by the navigator's formulas."""
    lon, lat = np.radians(centre)
    east, north = np.asarray(metres, float).T
    angle, bearing = np.hypot(east, north) / R, np.arctan2(east, north)
    up = np.sin(lat) * np.cos(angle) + np.cos(lat) * np.sin(angle) * np.cos(bearing)
    along = np.cos(lat) * np.cos(angle) - np.sin(lat) * np.sin(angle) * np.cos(bearing)
    lons = np.degrees(lon + np.arctan2(np.sin(bearing) * np.sin(angle), along))
    return np.column_stack([(lons + 180) % 360 - 180, np.degrees(np.arcsin(up))])


def town(centre=CENTRES["harbin"], sizes=(60, 40, 25), scattered=60):
    """Tight clumps 1.5 km apart, the first on the centre, among scattered points."""
    random = np.random.default_rng(0)
    clumps = [
        random.normal([1500 * (n % 20), 1500 * (n // 20) + 400 * (n % 2)], 50, (size, 2))
        for n, size in enumerate(sizes)
    ]
    metres = np.vstack([*clumps, random.uniform(-2000, 5000, (scattered, 2))])
    return around(centre, random.permutation(metres)).round(7)


def haversine(one, other=None):
    other = one if other is None else other
    return R * haversine_distances(np.radians(one[:, ::-1]), np.radians(other[:, ::-1]))


def library_labels(degrees, eps, min_samples=5):
    model = DBSCAN(eps / R, min_samples=min_samples, metric="haversine")
    return model.fit_predict(np.radians(degrees[:, ::-1]))


def places_file(folder, degrees):
    return write_table(folder / "places.csv", degrees, ["lon", "lat"])


def analysis_of(folder, degrees, **options):
    settings = settings_of(lon="lon", lat="lat", **options)
    return pipeline.fit(pipeline.read(places_file(folder, degrees), settings), settings)
