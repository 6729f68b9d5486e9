"""What programs may rely on is listed in interface.txt. A line may be added there, but never changed or removed.

python tests/seenit/test_interface.py > tests/seenit/interface.txt
"""

import inspect
from pathlib import Path

import click
import msgspec

import seenit
from seenit.cli import COMMANDS, main


def python_names():
    for name in seenit.__all__:
        public = getattr(seenit, name)
        yield f"python {name}"
        if issubclass(public, msgspec.Struct):
            yield from (f"python {name}.{field}" for field in public.__struct_fields__)
    for name, member in vars(seenit.KnowledgeBase).items():
        if name == "__init__" or not name.startswith("_"):
            yield f"python KnowledgeBase.{name}"
            parameters = inspect.signature(member).parameters.values() if callable(member) else []
            for place, parameter in enumerate(parameters):
                position = "keyword" if parameter.kind == parameter.KEYWORD_ONLY else place
                yield from [f"python KnowledgeBase.{name}({parameter.name}) {position}"] * (parameter.name != "self")


def options():
    commands = {"seenit": main} | {f"seenit {name}": main.get_command(click.Context(main), name) for name in COMMANDS}
    for name, command in commands.items():
        yield name
        yield from (f"{name} {flag}" for one in command.params if isinstance(one, click.Option) for flag in one.opts)


def interface():
    return [*python_names(), *options()]


def test_the_interface_is_as_declared():
    assert interface() == Path(__file__).with_name("interface.txt").read_text(encoding="utf-8").splitlines()


if __name__ == "__main__":
    print(*interface(), sep="\n")
