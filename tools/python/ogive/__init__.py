"""Item response theory and adaptive exams.

fit, score and next_item work on frames, arrays and files. A Workspace opens a database of ogive's.
"""

from ._core import version as _version
from ._curves import curves, plot_curves, plot_information
from ._fitting import fit, next_item, score
from ._results import Fit, Report, Result
from ._workspace import Workspace

__version__: str = _version
__all__ = ["Fit", "Report", "Result", "Workspace", "curves", "fit", "next_item", "plot_curves", "plot_information",
           "score"]

for _public in (Fit, Report, Result, Workspace):
    _public.__module__ = __name__  # A pickle then names nothing private.
