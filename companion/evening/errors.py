"""Refusals that are about the stored evening rather than about a value."""

from companion.rules.refusal import Refusal


class NotFound(Refusal):
    pass


class Forbidden(Refusal):
    pass


class Conflict(Refusal):
    """Someone else got there first."""


class Unavailable(Refusal):
    """The database did not answer, or could not save. Trying again is safe."""
