"""A deferred field is checked and stored like a plain one."""

from dataclasses import dataclass
from datetime import time
from typing import Annotated

import pytest
from pydantic import ConfigDict, GetPydanticSchema, TypeAdapter, ValidationError

from strategikon.core.stored_fields import Deferred


@dataclass(frozen=True)
class Watch:
    begins: time
    guards: tuple[str, ...] = ()


def camps(kind, unknown_keys=None):
    @dataclass(frozen=True)
    class Camp:
        watches: tuple[kind, ...] = ()

    return TypeAdapter(list[Camp], config=ConfigDict(extra=unknown_keys))


@pytest.mark.parametrize("exclude_defaults", [False, True])
def test_it_is_stored_as_a_plain_field_is(exclude_defaults):
    def stored(adapter):
        read = adapter.validate_json('[{"watches": [{"begins": "21:00", "moon": "full"}]}]')
        assert read[0].watches == (Watch(time(21)),)
        plain = [
            adapter.dump_python(read, mode=m, exclude_defaults=exclude_defaults) for m in ("python", "json")
        ]
        return plain, adapter.dump_json(read, exclude_defaults=exclude_defaults)

    assert stored(camps(Deferred[Watch])) == stored(camps(Watch))


@pytest.mark.parametrize(
    "watch", ["null", "[]", "{}", '{"begins": "dusk"}', '{"begins": "21:00", "moon": 1}']
)
def test_a_fault_is_found_in_the_same_place(watch):
    def places(kind):
        with pytest.raises(ValidationError) as refusal:
            camps(kind, "forbid").validate_json(f'[{{"watches": [{watch}]}}]')
        return [fault["loc"] for fault in refusal.value.errors()]

    assert places(Deferred[Watch]) == places(Watch)


def test_its_schema_is_built_once_and_only_for_a_value():
    built = []

    @dataclass
    class Sentry:
        name: Annotated[str, GetPydanticSchema(lambda kind, schema: built.append(kind) or schema(kind))]

    adapter = camps(Deferred[Sentry])
    adapter.dump_json(adapter.validate_python([{"watches": []}]))
    assert not built
    adapter.dump_json(adapter.validate_python([{"watches": [{"name": "Rufus"}, {"name": "Titus"}]}]))
    assert built == [str]
