"""The figures. Importing this package does not import matplotlib: child processes do."""

from reportgen.outputs.figures.worker import FigureWorker

__all__ = ["FigureWorker"]
