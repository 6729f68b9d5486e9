"""Changes to a file by whole words and lines. Coverage cannot see into a pattern, so random bytes seldom get far."""

import re

TOKEN = re.compile(rb"\w+|\s|.", re.DOTALL)
_ENDLESS = b"9" * 5000
AWKWARD = [
    *(character.encode(errors="surrogatepass") for character in "\0\r\n\t \x0c\x85\xa0\u2028\ufeff\ud800é²٣İß‘’😀"),
    *b"|\n\n|\n> |\x1b[|\x1b[31m|\xff|; charset=utf-16|; charset=unicode_escape".split(b"|"),
    *b"0 -1 1e999 99999999999999999999 0001-01-01T00:00:00+23:00 9999-12-31T23:59:59-23:00".split(),
    *(_ENDLESS, b"&#%s;" % _ENDLESS, b"&amp;#%s;" % _ENDLESS),
    *rb'&#0; &#xd800; %00 %ff ../ \ud800 \u0000 \n null true [] {} "" [ ( _Z http://['.split(),
    *b"< </ <!-- <pre> <blockquote> <br> </div> ``` [quote] [/quote]".split(),
    *b"=?utf-8?b?a?= =?utf-7?q?+2AA-?= =?idna?q?a?=".split(),
]


def mutated(data, others, random):
    """`data` after a few changes, some of which borrow from `others`."""
    tokens = TOKEN.findall(data)
    for _ in range(random.choice((1, 1, 2, 4, 8))):
        start = random.randint(0, len(tokens))
        end = start + random.choice((0, 1, 1, 1, 2, 3, 8, 40))
        match random.randrange(8):
            case 0:
                del tokens[start:end]
            case 1:
                del tokens[start:]
            case 2:
                tokens[start:end] = [b"".join(tokens[start:end])[:1000] * random.choice((2, 3, 30))]
            case 3 | 4:
                other = random.choice(others)
                place = random.randint(0, len(other))
                tokens[start:end] = [other[place : place + random.choice((4, 16, 80, 400))]]
            case _:
                tokens[start:end] = [random.choice(AWKWARD)]
    return b"".join(tokens)
