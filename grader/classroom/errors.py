"""Why the classroom says no. Each message is fit to show to whoever asked."""


class ClassroomError(Exception):
    status = 400


class Unauthenticated(ClassroomError):
    status = 401


class Forbidden(ClassroomError):
    """They may know that it exists, but their role does not allow this."""

    status = 403


class NotFound(ClassroomError):
    """It does not exist, or it is someone else's: the two look the same."""

    status = 404

    def __init__(self, thing: str) -> None:
        super().__init__(f"There is no such {thing}.")


class Refused(ClassroomError):
    """The rules, or the present state, forbid it."""

    status = 409


class Invalid(ClassroomError):
    status = 422


class Throttled(ClassroomError):
    status = 429

    def __init__(self, message: str, retry_after_s: int) -> None:
        super().__init__(message)
        self.retry_after_s = retry_after_s
