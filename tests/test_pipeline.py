"""Reading, fitting and writing are separate calls, for any thread, and can be cancelled."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from sklearn.datasets import make_blobs

import reportgen
from reportgen import Cancelled, Monitor, pipeline
from reportgen.outputs.figures import FigureWorker
from tests.support import BLOBS, FIVE_POINTS, QUICK, Listener, keys_of, settings_of, write_table


class Canceller(Monitor):
    """Cancels at the first sign of the stage."""

    def __init__(self, stage):
        super().__init__()
        self.stage = stage

    def progress(self, stage, share):
        if stage.key == self.stage:
            self.cancel()


def test_each_thread_has_its_own_result_and_notices(tmp_path):
    dataset = pipeline.read(BLOBS, settings_of())

    def job(label):
        names = {label: "unused"}
        settings = settings_of(eps=0.3, min_samples=10, out=tmp_path, cluster_names=names, **QUICK)
        listener = Listener()
        result = pipeline.write(pipeline.fit(dataset, settings), settings, monitor=listener)
        return result, listener.notices

    with ThreadPoolExecutor(2) as pool:
        (first, heard), (second, also_heard) = pool.map(job, [7, 8])
    assert first.folder != second.folder
    assert first.metrics["n_noise"] == second.metrics["n_noise"] == 18
    assert keys_of(heard) == keys_of(also_heard) == ["summary.unused_name"]
    assert heard != also_heard


@pytest.mark.parametrize("stage", ["stage.clustering", "stage.bootstrap", "stage.writing"])
def test_a_cancelled_run_leaves_nothing(tmp_path, monkeypatch, stage):
    monkeypatch.setattr("reportgen.pipeline.ANNOUNCED_CELLS", 0)
    monkeypatch.setattr("reportgen.progress.QUIET_SECONDS", 0)
    with pytest.raises(Cancelled):
        reportgen.run(BLOBS, eps=0.3, out=tmp_path / "out", monitor=Canceller(stage))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("method", ["dbscan", "hierarchical", "kmeans"])
def test_figures_begun_during_the_fit_are_the_final_ones(tmp_path, monkeypatch, method):
    jobs, begin = [], FigureWorker.begin

    def recorded(worker, spec):
        jobs.append(begin(worker, spec))
        return jobs[-1]

    def pictures(result):
        return {path.name: path.read_bytes() for path in result.folder.rglob("*.png")}

    settings = settings_of(method=method, name=["1=a"], to="html", engine="pandoc", out=tmp_path)
    data = write_table(tmp_path / "t.csv", make_blobs(120, 3, random_state=1)[0])
    analysis = pipeline.fit(pipeline.read(data, settings), settings)
    expected = pictures(pipeline.write(analysis, settings))
    monkeypatch.setattr(FigureWorker, "begin", recorded)
    assert pictures(pipeline.run(data, settings)) == expected
    assert len(set(jobs)) == len(expected) < len(jobs)


def test_a_result_gives_its_samples_and_summary_as_frames(tmp_path):
    data = write_table(tmp_path / "t.csv", FIVE_POINTS, ids=["001", "01", "c", "d", "e"])
    result = reportgen.run(
        data, eps=0.21, min_samples=3, normalization="none", out=tmp_path, **QUICK
    )
    samples, summary = result.samples_frame(), result.summary_frame()
    assert samples["label"].to_dict() == {"001": 0, "01": 0, "c": 0, "d": 0, "e": -1}
    assert samples["is_core"].tolist() == [1, 1, 1, 0, 0]
    assert summary["count"].to_dict() == {-1: 1, 0: 4}
    assert np.allclose(summary["share"], [0.2, 0.8])
