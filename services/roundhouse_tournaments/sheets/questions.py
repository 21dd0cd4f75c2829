"""What the reader says beside its entrants: questions for the organiser, and rows that it skips."""

from collections.abc import Mapping

from roundhouse_kernel.messages import Refusal, Words
from roundhouse_proto.api.v1.tournaments_pb2 import SheetQuestion, SkippedRow
from roundhouse_tournaments.sheets.cells import SheetRow

MAX_QUOTED_LENGTH = 80

ENTER = Words("sheet.option.enter", "Enter")
LEAVE_OUT = Words("sheet.option.skip", "Leave out")
BY_ANSWER = Words("sheet.skipped.answer", "Left out by your answer")


class Questions:
    def __init__(self, answers: Mapping[str, str]) -> None:
        self._answers = dict(answers)
        self.asked: list[SheetQuestion] = []

    def answer(self, question: str) -> str:
        return self._answers.get(question, "")

    def ask(self, question: str, words: Words, options: Mapping[str, Words], presumed: str = "") -> str:
        """Record the question. Return the chosen option's id, or nothing while it is open."""
        answer = self.answer(question)
        if answer and answer not in options:
            raise Refusal(
                "sheet_answer",
                "The answer to {question} is one of: {options}.",
                question=question,
                options=", ".join(options),
            )
        asked = SheetQuestion(
            id=question, text=words.english(), phrase=words.phrase(), answer=answer, presumed=presumed
        )
        for option, label in options.items():
            asked.options.add(id=option, text=label.english(), phrase=label.phrase())
        self.asked.append(asked)
        return answer


def skipped(row: SheetRow, reason: Words) -> SkippedRow:
    return SkippedRow(
        line=row.line, content=quoted(*row.filled), text=reason.english(), phrase=reason.phrase()
    )


def quoted(*cells: str) -> str:
    text = ", ".join(cells)
    return text if len(text) <= MAX_QUOTED_LENGTH else f"{text[: MAX_QUOTED_LENGTH - 1]}…"
