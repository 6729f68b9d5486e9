"""Look for input whose time grows faster than its size, by repeating a few tokens of a seed.

    PYTHONPATH=tests python -m fuzz.pump {readers,logs} [--minutes 10] [--seed 0]

It prints the line that takes the time, and the tokens that make it slow.
"""

import argparse
import random
import signal
import time
import traceback
from collections import Counter

from fuzz.mutation import TOKEN
from fuzz.targets import TARGETS

SMALL, GROWTH = 20_000, 5
WORTH_A_LOOK_SECONDS, PATIENCE_SECONDS, TICK_SECONDS = 0.015, 4.0, 0.02
UNITS = b" |\n|\t|\n\n| \n|a|A|1|a |a\n|1.|a.|a-|a/|a:|a::|> |\n>|a@|=?|\\|\"|'|`|(|[|{|<|<a |<b>|<div>|&|\x1b[".split(
    b"|"
)


class TooSlow(BaseException):
    pass


def timed(check, data):
    """CPU seconds, and the line of the product that took most of them."""
    lines = Counter()

    def sample(_signal, frame):
        own = [(at.f_code.co_filename, line) for at, line in traceback.walk_stack(frame)]
        lines.update([f"{file.rpartition('seenit_')[2]}:{line}" for file, line in own if "seenit_" in file][:1])
        if time.process_time() - started > PATIENCE_SECONDS:
            raise TooSlow

    started = time.process_time()
    signal.signal(signal.SIGVTALRM, sample)
    signal.setitimer(signal.ITIMER_VIRTUAL, TICK_SECONDS, TICK_SECONDS)
    try:
        check(data)
    except TooSlow:
        pass
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return time.process_time() - started, max(lines, key=lines.get, default=None)


def pumpable(seed, chance):
    """What comes before the repeats, what is repeated, and what follows."""
    tokens = TOKEN.findall(seed)
    start = chance.randrange(len(tokens))
    own = b"".join(tokens[start : start + chance.choice((1, 2, 3, 5, 8, 13, 21, 55))])
    after = b"".join(tokens[start + chance.choice((0, 0, 1, 5)) :]) if chance.random() < 0.8 else b"!"
    return b"".join(tokens[:start]), own if chance.random() < 0.6 else chance.choice(UNITS), after


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", choices=["readers", "logs"])
    parser.add_argument("--minutes", type=float, default=10)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    check, seeds = TARGETS[options.target]
    chance, end, tried, found = random.Random(options.seed), time.monotonic() + 60 * options.minutes, 0, set()
    while time.monotonic() < end:
        before, unit, after = pumpable(chance.choice(seeds), chance)
        repeats = unit * (SMALL // len(unit))
        small, line = timed(check, before + repeats + after)
        tried += 1
        if small > WORTH_A_LOOK_SECONDS and line not in found:
            large, line = timed(check, before + repeats * GROWTH + after)
            if large > min(2 * GROWTH * small, PATIENCE_SECONDS) and line not in found:
                found.add(line)
                print(f"{line}: {small:.2f} s, then {large:.2f} s, for {unit!r} after {before[-60:]!r}", flush=True)
    print(f"{tried:,} inputs, {len(found)} findings")
    return bool(found)


if __name__ == "__main__":
    raise SystemExit(main())
