"""scikit-learn's conventions for an estimator's parameters, without depending on scikit-learn."""

from dataclasses import dataclass, fields
from importlib import import_module
from typing import Any, Self

from gms_core.errors import InputError


@dataclass(eq=False, repr=False)
class Estimator:
    """Makes a dataclass's fields the parameters that `clone`, `Pipeline` and searches work with."""

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        """The parameters by name. None is itself an estimator, so `deep` changes nothing."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **parameters: Any) -> Self:
        """Change parameters. Their values are checked when the estimator is fitted."""
        known = self.get_params()
        if unknown := sorted(parameters.keys() - known):
            raise InputError(
                f"{type(self).__name__} has no parameter {unknown[0]!r}. "
                f"Use one of: {', '.join(known)}."
            )
        vars(self).update(parameters)
        return self

    def __repr__(self) -> str:
        changed = (
            f"{field.name}={value!r}"
            for field in fields(self)
            if repr(value := getattr(self, field.name)) != repr(field.default)
        )
        return f"{type(self).__name__}({', '.join(changed)})"

    def _takes_a_matrix(self) -> bool:
        return "precomputed" in self.get_params().values()

    def __sklearn_tags__(self) -> Any:
        # Only scikit-learn calls this, so it is there to import.
        utils = import_module("sklearn.utils")
        return utils.Tags(
            estimator_type=None,
            target_tags=utils.TargetTags(required=False),
            transformer_tags=utils.TransformerTags(preserves_dtype=["float32"]),
            input_tags=utils.InputTags(sparse=True, pairwise=self._takes_a_matrix()),
        )
