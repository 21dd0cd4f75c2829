"""Extracts descriptions and examples from the protos' comments, which generated modules omit.

A comment may end in `Example: JSON`. A field with no comment takes its description from its type, or else
from proto/glossary.toml.
"""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path
from typing import Any

from google.protobuf.descriptor_pb2 import DescriptorProto, FieldDescriptorProto, FileDescriptorProto

GLOSSARY = Path(__file__).resolve().parents[1] / "proto/glossary.toml"
NAMED_PARTS = {"message_type", "nested_type", "enum_type", "service", "field", "value", "method"}
Field = FieldDescriptorProto
EXAMPLE_TYPES = {Field.TYPE_STRING: str, Field.TYPE_BOOL: bool, Field.TYPE_INT32: int, Field.TYPE_INT64: int}


def notes(files: Sequence[FileDescriptorProto]) -> tuple[dict[str, str], dict[str, Any]]:
    """Descriptions and examples, by full name."""
    glossary = tomllib.loads(GLOSSARY.read_text())
    comments, examples = dict(glossary["imported"]), {}
    for name, comment in (pair for file in files for pair in _comments(file)):
        words, *example = re.split(r"(?m)^Example:", comment, maxsplit=1)
        if words:
            comments[name] = words.strip()
        if example:
            try:
                examples[name] = json.loads(example[0])
            except ValueError as error:
                raise SystemExit(f"The example of {name} is not JSON: {error}") from None
    for file in files:
        terms = glossary["all"] | glossary.get(file.package.split(".")[1], {})
        for name, field in _fields(file.package, file.message_type):
            term = terms.get(field.name, {})
            if (example := _example(field, comments.get(name, ""), term)) is not None:
                examples.setdefault(name, example)
            of_type = comments.get(field.type_name[1:], "").partition("\n")[0]
            if meaning := of_type or term.get("means"):
                comments.setdefault(name, meaning)
    return comments, examples


def _example(field: FieldDescriptorProto, comment: str, term: dict[str, Any]) -> Any:
    """The value in the comment's "such as `this`", or else the glossary's example if its type fits."""
    repeated = field.label == Field.LABEL_REPEATED
    if field.type == Field.TYPE_STRING and (offered := re.search(r"[Ss]uch as `([^`]+)`", comment)):
        return [offered[1]] if repeated else offered[1]
    example = term.get("example")
    if repeated != isinstance(example, list):
        return None
    return example if type(example[0] if repeated else example) is EXAMPLE_TYPES.get(field.type) else None


def _fields(scope: str, messages: Sequence[DescriptorProto]) -> Iterator[tuple[str, FieldDescriptorProto]]:
    for message in messages:
        yield from ((f"{scope}.{message.name}.{field.name}", field) for field in message.field)
        yield from _fields(f"{scope}.{message.name}", message.nested_type)


def _comments(file: FileDescriptorProto) -> Iterator[tuple[str, str]]:
    for location in file.source_code_info.location:
        if location.leading_comments and (name := _name_at(file, location.path)):
            yield name, "\n".join(line.strip() for line in location.leading_comments.strip().splitlines())


def _name_at(file: FileDescriptorProto, path: Sequence[int]) -> str | None:
    """A path alternates between the number of a descriptor's field and an index into it."""
    part: Any = file
    name = file.package
    for number, index in zip_longest(path[::2], path[1::2]):
        field = part.DESCRIPTOR.fields_by_number[number].name
        if field not in NAMED_PARTS:
            return None
        part = getattr(part, field)[index]
        name += f".{part.name}"
    return name
