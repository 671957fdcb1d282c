import asyncio

import pytest

from bot.chat import limits
from bot.chat.limits import FairQueue, RateLimit, TryLaterError


class Counter:
    """People who hold their turn in a queue until they are told to go."""

    def __init__(self, slots, size=20):
        self.queue = FairQueue(slots, size)
        self.started = []
        self.tasks = {}

    async def join(self, *names, background=False):
        for name in names:
            self.tasks[name] = asyncio.create_task(self._hold(name, background))
        await self.settle()

    async def leave(self, *names):
        for name in names:
            self.tasks[name].cancel()
        await self.settle()

    async def settle(self):
        for _ in range(3):
            await asyncio.sleep(0)

    async def _hold(self, name, background):
        async with self.queue.turn(name[0], background=background):
            self.started.append(name)
            await asyncio.Event().wait()


async def test_people_are_served_in_rotation():
    counter = Counter(slots=1)
    await counter.join("a1", "a2", "a3", "a4", "b1", "c1", "b2")
    for _ in range(6):
        await counter.leave(counter.started[-1])
    assert counter.started == ["a1", "a2", "b1", "c1", "a3", "b2", "a4"]


async def test_background_work_leaves_slots_free_and_goes_last():
    counter = Counter(slots=4)
    await counter.join("s1", "s2", "s3", background=True)
    await counter.join("a1", "b1", "c1")
    assert counter.started == ["s1", "s2", "a1", "b1"]

    await counter.leave("s1")
    await counter.leave("a1")
    assert counter.started[4:] == ["c1", "s3"]


async def test_the_line_is_bounded_for_all_and_for_each_but_not_filled_by_background_work():
    counter = Counter(slots=1, size=FairQueue.MOST_EACH + 1)
    await counter.join(*(f"s{number}" for number in range(FairQueue.MOST_EACH)), background=True)
    await counter.join(*(f"a{number}" for number in range(FairQueue.MOST_EACH)), "a-more", "b1", "c1")

    assert "You have 10 checks waiting" in str(counter.tasks["a-more"].exception())
    assert not counter.tasks["b1"].done()
    assert "queue is full" in str(counter.tasks["c1"].exception())


async def test_a_sheets_waiting_rows_take_one_place_in_the_line():
    counter = Counter(slots=1, size=2)
    await counter.join("a1", "a2", "a3", "a4", "b1", "b2", "c1", "a5", background=True)
    assert [name for name, task in counter.tasks.items() if task.done()] == ["c1"]
    assert "queue is full" in str(counter.tasks["c1"].exception())


async def test_no_slot_is_lost_to_those_who_give_up():
    counter = Counter(slots=1, size=3)
    await counter.join("a1", "b1", "c1", "d1")
    await counter.leave("d1")
    await counter.leave("a1", "b1")
    assert counter.started == ["a1", "c1"]

    await counter.join("e1")
    counter.tasks["c1"].cancel()
    await asyncio.sleep(0)
    await counter.leave("e1")  # It has just been given the slot, and has not yet woken.
    await counter.join("f1", "g1")
    assert counter.started == ["a1", "c1", "f1"]


async def test_closing_turns_away_those_who_wait():
    counter = Counter(slots=1)
    await counter.join("a1", "b1")
    counter.queue.close()
    await counter.settle()

    assert not counter.tasks["a1"].done()
    assert "restarting" in str(counter.tasks["b1"].exception())


def test_the_following_minutes_pay_for_what_costs_more_than_is_left(monkeypatch):
    limit = RateLimit(10)

    def spend_at(second, cost=1):
        monkeypatch.setattr(limits.time, "monotonic", lambda: 1000 + second)
        limit.spend("ann", cost)

    spend_at(0), spend_at(10, cost=27)
    with pytest.raises(TryLaterError, match="in 98 s"):  # 28 checks take 168 s.
        spend_at(70)
    spend_at(169, cost=10)
    with pytest.raises(TryLaterError, match="in 59 s"):
        spend_at(170)


def test_a_rate_limit_is_each_persons_own_and_ends_after_a_minute(monkeypatch):
    limit = RateLimit(2)

    def spend_at(second, person="ann"):
        monkeypatch.setattr(limits.time, "monotonic", lambda: 1000 + second)
        limit.spend(person)

    spend_at(0), spend_at(30), spend_at(40, "ben")
    for second in (45, 59):
        with pytest.raises(TryLaterError, match=f"in {60 - second} s"):
            spend_at(second)
    spend_at(61), spend_at(62)
    with pytest.raises(TryLaterError, match="in 58 s"):
        spend_at(63)
