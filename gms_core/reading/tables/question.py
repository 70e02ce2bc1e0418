"""What a table leaves open, and only its user can settle."""

from gms_core.errors import InputError
from gms_core.sequence.table import Role

_NO_VALUES: tuple[Role, ...] = ("name", "label", "ignored")


class Question(InputError):
    """A role for `column` out of `answers` settles it. Without a column, the header's row does.

    The message ends in a `hint` for Python, in whose place the command and the page give theirs.
    """

    def __init__(
        self, fault: str, fix: str, column: str | None = None, may_be_value: bool = False
    ) -> None:
        self.fault, self.column = fault, column
        self.answers: tuple[Role, ...] = (*_NO_VALUES, "value") if may_be_value else _NO_VALUES
        self.hint = " Pass header_row=N, or 0 for none."
        if column is not None:
            self.hint = f" For example, pass roles={{{column!r}: 'label'}}."
        super().__init__(f"{fault} {fix}{self.hint}")

    def __reduce__(self) -> tuple[type, tuple[str]]:
        return InputError, (str(self),)  # as it crosses from a worker process

    def reworded(self, hint: str = "") -> InputError:
        return InputError(f"{str(self).removesuffix(self.hint)} {hint}".strip())
