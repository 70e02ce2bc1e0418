"""The one error that users' input can raise."""


class InputError(ValueError):
    """Input or settings that cannot be used. The message names the cause and the fix."""
