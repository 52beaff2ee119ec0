"""Works through many matches a few at a time."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from fairpage.core.errors import FairpageError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

AT_ONCE = 4


def few_at_a_time(
    work: Callable[[Item], Outcome], items: Iterable[Item], at_once: int = AT_ONCE
) -> Generator[tuple[Item, Outcome | FairpageError]]:
    """Each item with its outcome or its error, in order. Only a short queue is held, however many there are."""

    def attempt(item: Item) -> tuple[Item, Outcome | FairpageError]:
        try:
            return item, work(item)
        except FairpageError as error:
            return item, error.with_traceback(None)

    queued: deque[Future[tuple[Item, Outcome | FairpageError]]] = deque()
    pool = ThreadPoolExecutor(at_once)
    try:
        for item in items:
            queued.append(pool.submit(attempt, item))
            if len(queued) > 8 * at_once:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
