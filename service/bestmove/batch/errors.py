"""What can go wrong in a batch job, besides a bad request."""

from bestmove.errors import Error


class JobError(Error):
    """The job as a whole cannot start or go on. What it has written stays."""


class RowFailedError(Error):
    """A row's search raised an exception, or killed the process that ran it."""

    code = "internal_error"
    status = 500
