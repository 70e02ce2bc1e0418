"""The composition of a model's records, in whichever view it shows them."""

from gms_core.composition.scales import choose_scales
from gms_core.composition.survey import Survey, survey
from gms_core.models.model import Model
from gms_core.problems.composition.problem import CompositionProblem
from gms_core.stepping import complete


def survey_of(model: Model) -> Survey:
    """That which the view of composition drew, or else one with the default scales."""
    if isinstance(model.problem, CompositionProblem):
        return model.problem.survey
    records = model.as_curves("Finding distinct stretches").records
    return complete(survey(records, choose_scales(records)))
