"""One action of an export. The file is untrusted, so each field is checked as it is read."""

from typing import Any

from roundhouse_kernel.messages import Refusal

MAX_TEXT_LENGTH = 200


class Action:
    def __init__(self, fields: Any) -> None:
        if not isinstance(fields, dict):
            raise Refusal("not_an_object", "Every action and route must be a JSON object.")
        self.fields: dict[str, Any] = fields
        self._type = ""

    @property
    def type(self) -> str:
        """Checked only once, as a replay asks for it a dozen times."""
        self._type = self._type or self.text("type")
        return self._type

    def has(self, field: str) -> bool:
        return self.fields.get(field) is not None

    def text(self, field: str) -> str:
        return _text(field, self.fields.get(field))

    def number(self, field: str) -> int:
        value = self.fields.get(field)
        if isinstance(value, float) and value.is_integer():
            value = int(value)
        if not isinstance(value, int) or isinstance(value, bool) or abs(value) >= 2**31:
            raise Refusal("field_not_number", "The field '{field}' must be a whole number.", field=field)
        return value

    def items(self, field: str) -> list[Any]:
        return _list(field, self.fields.get(field))

    def texts(self, field: str) -> list[str]:
        return [_text(field, item) for item in self.items(field)]

    def lists_of_texts(self, field: str) -> list[list[str]]:
        return [[_text(field, item) for item in _list(field, inner)] for inner in self.items(field)]


def as_id(value: Any) -> str:
    """A player's id as text: 101, 101.0 and "101" are one player."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _text(field: str, value: Any) -> str:
    if not isinstance(value, str) or len(value) > MAX_TEXT_LENGTH or not value.isprintable():
        raise Refusal("field_not_text", "The field '{field}' must hold a short text.", field=field)
    return value


def _list(field: str, value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise Refusal("field_not_list", "The field '{field}' must be a list.", field=field)
    return value
