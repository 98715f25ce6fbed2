"""A language model with a bot behind it, for a game that is watched and not measured."""

from johnville.agents.base import Agent
from johnville.agents.llm.agent import LlmAgent
from johnville.agents.llm.faults import ModelError
from johnville.agents.llm.pacing import BRIEF_WAIT
from johnville.agents.readable import Wrapper, decide, questions
from johnville.engine.structs import Ints
from johnville.envs.core.batched_state import BatchedState
from johnville.envs.core.decision_buffer import Decisions
from johnville.envs.text.prompts import question_of

STAND_IN = "heuristic"


class WithStandIn(Wrapper):
    """`stand_in` makes the decisions that the model does not."""

    def __init__(self, model: LlmAgent, stand_in: Agent) -> None:
        super().__init__(stand_in)
        self._model, self.reads_views = model, True
        model.experience.pace.longest_wait = BRIEF_WAIT
        self._decisions = self._stood_in = 0
        self._error: ModelError | None = None

    def act_at(self, tables: BatchedState, rows: Decisions) -> Ints:
        asked = [question_of(*each) for each in questions(tables, rows)]
        answers: list[str | None] = [None] * len(asked)
        # A server that has failed from the start is not waited for at every move.
        if not self._error or self._model.experience.has_answered:
            try:
                answers = self._model.ask(asked)
            except ModelError as error:
                self._error = error
        actions = decide(self.inner, tables, rows)
        for row, (question, answer) in enumerate(zip(asked, answers, strict=True)):
            if len(question.moves) > 1:
                self._decisions += 1
                self._stood_in += answer is None
            if answer is not None:
                actions[row] = tables.game.actions.names.index(answer)
        return actions

    @property
    def account(self) -> str | None:
        """None if the model made every decision itself."""
        if not self._stood_in:
            return None
        cause = self._error or "the language model gave no clear move."
        return f"{STAND_IN} made {self._stood_in:,} of its {self._decisions:,} decisions: {cause}"
