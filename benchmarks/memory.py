"""The English bot's resident memory over many /check of distinct statements, from the school library."""

import asyncio
from collections.abc import Iterable
from itertools import islice

from benchmarks.classroom import answered, classroom, failed
from benchmarks.harness import head, megabytes, row, scratch_home, statements
from benchmarks.sets import arguments, home_of

SETS = ("quiz-train", "fm2-train", "fever-train")
READINGS = 10
KINDS = {"Resident": "VmRSS", "Of that, mapped files": "RssFile", "Peak": "VmHWM"}


def forget(discord) -> None:
    """What the simulated Discord stores is not the bot's memory."""
    logs = (discord.transcript, discord.http_requests, discord.interactions, discord.interaction_tokens)
    for store in (*logs, discord._reserved_ids, discord._sequences, *discord.messages.values()):
        store.clear()


async def measure(texts: Iterable[str], total: int, svm: int) -> None:
    async with classroom() as world:
        school, errors = world.school, 0
        for done, text in enumerate(texts, start=1):
            judge = "svm" if done * svm % total < svm else "nak"
            asked = await answered(school.ann.slash(school.channel, "check", statement=text, judge=judge))
            errors += failed(asked.response)
            forget(world.env.backend)
            if done * READINGS % total < READINGS:
                row(f"{done:,}", *map(megabytes, KINDS.values()), errors)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--checks", type=int, default=5000)
    parser.add_argument("--svm", type=int, help="how many use svm, the rest nak; by default one in five")
    given = parser.parse_args()
    svm = given.checks // 5 if given.svm is None else given.svm
    head(f"Checks ({svm:,} of {given.checks:,} by svm)", *KINDS, "Errors")
    with scratch_home(home_of(given.data, "fm2-train")):
        asyncio.run(measure(islice(statements(given.data, *SETS), given.checks), given.checks, svm))


if __name__ == "__main__":
    main()
