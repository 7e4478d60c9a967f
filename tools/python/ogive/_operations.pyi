"""For checking the sources. The package has the real class, which write_operations.py makes, and not this file."""

from ._connection import Connection

class Operations(Connection): ...
