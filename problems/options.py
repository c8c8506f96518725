"""What a teacher can choose about the way a family's items are drawn."""

from msgspec import Struct

from problems.item import Params
from problems.tolerance import DEFAULT, Tolerance


class DrawOptions(Struct, frozen=True, omit_defaults=True):
    pinned: Params = {}
    tolerance: Tolerance = DEFAULT
    # Ids of the parts to pose as choices; "v_new+theta_new" poses a pair as one part.
    multiple_choice: tuple[str, ...] = ()
    # True asks the intermediate steps too, as a table; False asks the final answer alone.
    steps: bool | None = None
