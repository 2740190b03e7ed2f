"""The errors that a user can cause. Each message names the cause and the fix."""


class AnnotateError(Exception):
    """A refusal: nothing was changed."""


class InputError(AnnotateError):
    """A file, table or option holds something that cannot be used."""


class NotFoundError(AnnotateError):
    """No collection, system, campaign, document or annotator has that name."""


class AccessError(AnnotateError):
    """That person or link may not do this."""


class StorageError(AnnotateError):
    """The database cannot be reached, read or written. Trying again later may work."""
