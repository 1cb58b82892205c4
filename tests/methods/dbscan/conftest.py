import pytest

from reportgen.methods.dbscan import fitting


@pytest.fixture(params=["scikit-learn", "reportgen"])
def route(request, monkeypatch):
    """Runs a test by each route to the fit."""
    if request.param == "reportgen":
        monkeypatch.setattr(fitting, "LIBRARY_ROWS", 0)
    return request.param
