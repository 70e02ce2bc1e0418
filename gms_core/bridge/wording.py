"""Words a refused setting as the page shows it: by its label, and a share in percent."""

from gms_core.bridge.names import camel
from gms_core.errors import InputError
from gms_core.options.option import OptionError


def describe_refusal(error: InputError) -> dict[str, str]:
    """The message, and the `setting` beside whose box it belongs, if there is one."""
    if not isinstance(error, OptionError):
        return {"message": str(error)}
    option, value, allowed = error.option, error.value, error.allowed
    scale, unit = (100, "%") if option.unit == "%" else (1, "")
    if option.choices:
        allowed = " or ".join(choice.title for choice in option.choices.values())
    elif option.kind is bool:
        allowed = "on or off"
    elif allowed == option.allowed:
        allowed = option.numbers(scale) + unit
    shown = f"{scale * value:,.10g}{unit}" if isinstance(value, int | float) else f"“{value}”"
    return {
        "message": f"{option.label} must be {allowed}, not {shown}.",
        "setting": camel(error.name),
    }
