"""Errors whose text is written for the user."""


class UserError(Exception):
    """Something the user can put right. Shown as one line, never as a traceback."""


class NotFound(UserError):
    """The thing does not exist, or is not this user's to see."""


class SlowDown(UserError):
    """A rate limit was reached."""


class StorageError(UserError):
    """The database could not be read or written; the step that failed changed nothing."""
