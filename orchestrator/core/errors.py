"""Errors that end a command. Each carries its exit status; only the CLI prints them."""

from enum import IntEnum


class Exit(IntEnum):
    """The exit statuses of every command."""

    OK = 0
    UNEXPECTED = 1
    BAD_INPUT = 2
    ERROR = 3
    INCONCLUSIVE = 4


class TorchmatrixError(Exception):
    """The base of our errors. `exit_status` is what a command exits with."""

    exit_status = Exit.ERROR


class InputError(TorchmatrixError):
    """Bad usage or a bad file. The message names the cause and what to do about it."""

    exit_status = Exit.BAD_INPUT


class RunFault(TorchmatrixError):
    """The run's fault, not the combination's. Inside a job it becomes an `error` verdict."""

    def __init__(self, cause: str, message: str) -> None:
        super().__init__(message)
        self.cause = cause
