"""The errors and warnings that the client raises. Their codes and messages are the server's where it sent any."""

from collections.abc import Mapping, Sequence
from typing import Any


class WindrowError(Exception):
    """A refusal by the server, a failed job, or a server out of reach (`UNREACHABLE`)."""

    def __init__(
        self, code: str, detail: str = "", status: int | None = None, errors: Sequence[Mapping[str, str]] = ()
    ) -> None:
        # A DataLoader rebuilds a worker's error from a single argument, the traceback, so the code is read from that.
        if not detail:
            code, detail = _code_in(code), code
        super().__init__(code, detail, status, list(errors))
        self.code = code
        self.detail = detail
        self.status = status
        self.errors = list(errors)

    @classmethod
    def from_problem(cls, problem: Mapping[str, Any]) -> "WindrowError":
        return cls(problem["code"], problem["detail"], problem.get("status"), problem.get("errors") or ())

    def __str__(self) -> str:
        return f"{self.code}: {self.detail}"


class StateMismatchError(WindrowError, ValueError):
    """The saved state belongs to another version, or was saved with other callbacks."""

    def __init__(self, detail: str) -> None:
        super().__init__("CHECKPOINT_MISMATCH", detail)
        self.args = (detail,)


class RowError(WindrowError, ValueError):
    """`write_table` cannot turn the given rows into a table."""

    def __init__(self, detail: str) -> None:
        super().__init__("INVALID_SOURCE", detail)
        self.args = (detail,)


class TransformsError(WindrowError, ValueError):
    """A transforms file cannot be read, or values do not fit its columns."""

    def __init__(self, detail: str) -> None:
        super().__init__("INVALID_DATA", detail)
        self.args = (detail,)


class WindrowWarning(UserWarning):
    """An operation succeeded, but the result may not be what the caller expects."""


def _code_in(traceback: str) -> str:
    return traceback.rpartition("WindrowError: ")[2].partition(":")[0]
