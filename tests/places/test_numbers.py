import numpy as np
import pytest
from sklearn.metrics import silhouette_score

from reportgen.geometry import sums
from reportgen.geometry.silhouette import silhouette, silhouettes
from reportgen.geometry.sphere import Plane, points_of
from reportgen.methods import Dbscan
from reportgen.methods.dbscan import fitting
from reportgen.prepare import prepare_places
from tests.places.towns import (
    CENTRES,
    CITY,
    WORLD,
    R,
    analysis_of,
    around,
    haversine,
    library_labels,
    town,
)


@pytest.mark.parametrize("rows", [fitting.LIBRARY_ROWS, 0])
@pytest.mark.parametrize("centre", CENTRES.values(), ids=CENTRES)
def test_labels_are_those_of_the_haversine_formula(centre, rows, monkeypatch):
    monkeypatch.setattr(fitting, "LIBRARY_ROWS", rows)
    degrees = town(centre, scattered=300)
    for eps in (40.0, 200.0, 450.0):
        labels = Dbscan(eps=eps).fit(prepare_places(degrees), 0).labels
        assert labels.max() >= 1
        assert labels.tolist() == library_labels(degrees, eps).tolist()


@pytest.mark.parametrize("eps", [9e5, 1.3e6])
def test_a_long_eps_is_an_arc_and_not_a_chord(eps):
    labels = Dbscan(eps=eps).fit(prepare_places(WORLD), 0).labels
    assert labels.tolist() == library_labels(WORLD, eps).tolist()


def test_an_eps_beyond_the_antipode_holds_everything(tmp_path):
    analysis = analysis_of(tmp_path, WORLD[:50], eps="30000km", brief=True)
    assert analysis.clustering.sizes.tolist() == [50]


@pytest.mark.parametrize("work", [sums.COMPILED_WORK, 0])
@pytest.mark.parametrize(("degrees", "eps"), [(WORLD, 9e5), (town(), 150.0)])
def test_the_silhouette_is_along_the_ground(degrees, eps, work, monkeypatch):
    monkeypatch.setattr(sums, "COMPILED_WORK", work)
    labels = library_labels(degrees, eps)
    kept = labels >= 0
    expected = silhouette_score(haversine(degrees[kept]), labels[kept], metric="precomputed")
    found = silhouette(prepare_places(degrees), labels, 0).overall.value
    assert found == pytest.approx(expected, abs=1e-9)
    (quick,) = silhouettes(prepare_places(degrees), [labels], 0)
    assert quick.value == pytest.approx(expected, abs=1e-9)


def test_the_diagnostics_are_in_metres(tmp_path):
    evidence = analysis_of(tmp_path, WORLD, eps="900km").diagnostics.evidence
    expected = np.sort(np.sort(haversine(WORLD), axis=1)[:, 4])
    assert evidence.k_distances == pytest.approx(expected)
    for cell in evidence.sensitivity.cells[::4]:
        labels = library_labels(WORLD, cell.eps, cell.min_samples)
        assert (cell.n_clusters, cell.noise_ratio) == (labels.max() + 1, np.mean(labels < 0))
    assert evidence.dbcv.value is None


@pytest.mark.parametrize("centre", CENTRES.values(), ids=CENTRES)
def test_separate_clumps_are_distinct(centre, tmp_path):
    analysis = analysis_of(tmp_path, town(centre), eps=120)
    assert analysis.verdict == "distinct"
    assert analysis.diagnostics.projection is None and not analysis.diagnostics.traps


@pytest.mark.parametrize("decimals", [7, 3])
def test_chance_clumps_are_not_distinct(decimals, tmp_path):
    metres = np.random.default_rng(1).uniform(0, 3000, (1500, 2))
    degrees = around(CENTRES["harbin"], metres).round(decimals)
    assert analysis_of(tmp_path, degrees, eps=100, min_samples=6).verdict == "typology"


@pytest.mark.parametrize("centre", CENTRES.values(), ids=CENTRES)
def test_a_square_has_its_centre_diagonal_and_area(centre, tmp_path):
    metres = [[x, y] for x in (-50, 0, 50) for y in (-50, 0, 50)]
    (spot,) = analysis_of(tmp_path, around(centre, metres), eps=80, brief=True).hot_spots
    assert haversine(np.array([[spot.lon, spot.lat], centre], float))[0, 1] < 0.01
    assert spot.length == pytest.approx(100 * 2**0.5, rel=1e-3)
    area = 100**2 + 4 * 100 * 40 + np.pi * 40**2  # the square, a strip on each side, the corners
    assert spot.area == pytest.approx(area / 1e6, rel=2e-3)
    assert spot.density == pytest.approx(9e6 / area, rel=2e-3)


@pytest.mark.parametrize("step", [0, 30])
def test_points_on_one_spot_or_line_have_an_area(step, tmp_path):
    metres = [[0, step * n] for n in range(6)] + [[9000, 9000]]
    (spot,) = analysis_of(tmp_path, around((10, 0), metres), eps=100, brief=True).hot_spots
    assert spot.area * 1e6 == pytest.approx(5 * step * 100 + np.pi * 50**2, rel=0.01)


def test_the_plane_keeps_areas_and_can_be_undone():
    plane, points = Plane(100, 30), points_of(WORLD)
    assert plane.lift(plane.flatten(points)) == pytest.approx(points, abs=1e-3)
    # The cap within 60° of the centre is a quarter of the globe.
    (rim,) = plane.flatten(points_of(np.array([[100.0, -30.0]])))
    assert rim == pytest.approx([0, -R], abs=1e-6)


def automatic(degrees):
    return Dbscan(eps="auto", min_samples="auto").fit(prepare_places(degrees), 0)


@pytest.mark.parametrize("decimals", [6, 3])
def test_auto_finds_the_busy_places_of_a_city_and_leaves_its_streets(decimals):
    degrees = np.loadtxt(CITY, delimiter=",", skiprows=1, usecols=(1, 2), encoding="utf-8")
    sizes = np.sort(automatic(degrees.round(decimals)).sizes)[::-1]
    assert sizes[:9] == pytest.approx([520, 430, 310, 240, 170, 130, 100, 80, 60], rel=0.15)
    assert len(sizes) <= 12


def test_auto_keeps_clumps_whole_where_there_is_nothing_else():
    assert automatic(town(sizes=(15, 15, 15), scattered=0)).sizes.tolist() == [15, 15, 15]


def test_auto_claims_nothing_in_an_even_scatter():
    found = automatic(around((10, 50), np.random.default_rng(0).uniform(0, 1e4, (3000, 2))))
    assert not found.details.choice.found_structure
    assert found.n_noise > 2400
