"""What can go wrong in setting an item. Each error's text is one line that a teacher can act on."""


class ProblemError(ValueError):
    """An item cannot be set as asked."""


class UnknownFamily(ProblemError):
    """No family has this id."""


class ParameterError(ProblemError):
    """A pinned parameter, or another option of the draw, is impossible."""


class UnfairDraw(ProblemError):
    """No numbers make a fair item with these options."""


class FamilyError(ProblemError):
    """A family is written wrongly, or cannot be loaded."""
