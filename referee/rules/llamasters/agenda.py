"""Working through the queue of tasks. An effect waits there, so cancelling it undoes nothing."""

from itertools import takewhile

from referee.rules.llamasters.state import State, Task
from referee.rules.moves import PlainMove
from referee.rules.position import Ruling


def without_cancelled(state: State) -> State:
    cancelled = {action.number for action in state.actions if action.cancelled}
    if not cancelled:
        return state
    return state.but(
        tasks=tuple(task for task in state.tasks if task.action not in cancelled),
        actions=tuple(action for action in state.actions if not action.cancelled),
    )


def open_tasks(state: State) -> tuple[Task, ...]:
    """The tasks that a move could meet right now."""
    return tuple(takewhile(lambda task: task.transfer, state.tasks)) or state.tasks[:1]


def lapsed(state: State) -> State:
    """After the first task went by without a word."""
    return state.tasks[0].lapse(_begun(state, 0)).reviewed()


def settled(state: State) -> State:
    state = without_cancelled(state)
    while state.tasks and not state.over and not state.tasks[0].waits(state):
        state = lapsed(state)
    return state


def offer(state: State, move: PlainMove) -> Ruling[State] | State:
    """The outcome if the move meets a task, and otherwise the settled state."""
    state = without_cancelled(state)
    while state.tasks and not state.over:
        for index, task in enumerate(open_tasks(state)):
            if ruling := task.meet(_begun(state, index), move):
                return ruling
        if state.tasks[0].waits(state):
            break
        state = lapsed(state)
    return state


def _begun(state: State, index: int) -> State:
    """Without this task, and with its action past answering."""
    number = state.tasks[index].action
    return state.but(
        tasks=state.tasks[:index] + state.tasks[index + 1 :],
        actions=tuple(action for action in state.actions if action.number != number),
    )
