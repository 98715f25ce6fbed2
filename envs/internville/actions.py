"""The actions of Internville."""

from johnville.engine.internville import state
from johnville.engine.internville.rules import MOST_EAGER
from johnville.engine.internville.state import MAX_ABILITIES, MAX_JOBS
from johnville.envs.core.layout import Actions

ACTIONS = Actions(
    {
        state.INITIATIVE: [f"eagerness_{amount}" for amount in range(MOST_EAGER + 1)],
        state.ACTING: ["hang_back", *(f"job_{slot}" for slot in range(MAX_JOBS)), "avoid"],
        state.ADJUSTING: ["keep_roll", "roll_up", "roll_down"],
        state.SETBACK: ["erase_tick", "take_weakness", "take_strike"],
        state.PASSIONS: [f"passion_{ability}" for ability in range(MAX_ABILITIES)],
        state.TALENTS: [f"talent_{ability}" for ability in range(MAX_ABILITIES)],
    }
)

EAGERNESS, HANG_BACK, JOB, ADJUST, SETBACK, PICK_PASSION, PICK_TALENT = map(
    ACTIONS.names.index,
    ("eagerness_0", "hang_back", "job_0", "keep_roll", "erase_tick", "passion_0", "talent_0"),
)
