import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from seenit.integrations.schemas import TYPES

PUBLISHED = Path(__file__).parents[3] / "docs" / "schema"


@pytest.mark.parametrize("name", TYPES)
def test_the_published_schema_is_current(seenit, name):
    advice = f"Run: seenit schema {name} > docs/schema/{name}.json"
    assert json.loads((PUBLISHED / f"{name}.json").read_bytes()) == json.loads(seenit("schema", name).stdout), advice


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("record", ["export"]), ("search-result", ["search", "--json", "--explain", "ld: cannot find -lmesh"])],
)
def test_real_output_validates_and_a_wrong_status_does_not(seenit, name, arguments):
    schema = json.loads((PUBLISHED / f"{name}.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    validator, printed = Draft202012Validator(schema), seenit(*arguments).stdout
    for line in printed.splitlines():
        validator.validate(json.loads(line))
    assert not all(validator.is_valid(json.loads(line)) for line in printed.replace(b'"solved"', b'"ok"').splitlines())
