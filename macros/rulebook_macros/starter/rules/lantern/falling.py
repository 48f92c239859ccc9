from typing import Annotated

from rules_core import Field, Headline, Result, Step, Steps, calculator

SAFE_DROP = 2


@calculator("Falling")
def fall(
    metres: Annotated[int, Field("Metres fallen", min=0, max=100)] = 6,
    roped: Annotated[bool, Field("On a rope")] = False,
) -> Result:
    """Each metre past the safe drop is a wound. A rope halves them."""
    past_safe = max(metres - SAFE_DROP, 0)
    wounds = past_safe // 2 if roped else past_safe
    return Result(
        Headline("1 wound" if wounds == 1 else f"{wounds} wounds"),
        Steps(
            Step("Metres past the safe drop", past_safe, rule="falling"),
            Step("Halved by the rope", wounds) if roped else None,
        ),
        wounds=wounds,
    )
