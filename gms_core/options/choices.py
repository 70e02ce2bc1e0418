"""The views of a sequence, and the methods that embed them. Each is registered by one entry."""

from gms_core.options.option import Choice

VIEWS = {
    "phase": Choice(
        "Published shape",
        "James X. Li\u2019s method: windows that hold the same symbols in the same slots draw "
        "together.",
        "problems.phase.problem.PhaseProblem",
    ),
    "any": Choice(
        "Repeats",
        "Strong matches draw together: a repeat is a loop, and relatives form a bundle.",
        "problems.repeats.problem.RepeatProblem",
    ),
    "composition": Choice(
        "Composition",
        "Our addition: windows of the same short words draw together, and foreign ones stand out.",
        "problems.composition.problem.CompositionProblem",
    ),
    "surface": Choice(
        "Surface",
        "The symbols lie in rows and columns, and a window that moves both ways folds a sheet.",
        "problems.surface.problem.SurfaceProblem",
    ),
    "map": Choice(
        "Record map",
        "Each record is one point, and those with similar letters lie together.",
        "problems.records.RecordProblem",
    ),
}

METHODS = {
    "ae": Choice(
        "Affinity Embedding",
        "What is alike lies close together, and a cluster\u2019s size keeps some of its spread.",
        "embedders.ae.AffinityEmbedder",
    ),
    "tsne": Choice(
        "t-SNE",
        "What is alike lies close together, and clusters come out about equal in size.",
        "embedders.tsne.TsneEmbedder",
    ),
    "cca": Choice(
        "CCA",
        "Curvilinear Component Analysis: short distances stay true, and what is closed is torn.",
        "embedders.cca.CurvilinearComponents",
    ),
    "rpm": Choice(
        "RPM",
        "Relational Perspective Map: what differs repels, in a space whose opposite edges meet.",
        "embedders.rpm.RelationalPerspective",
    ),
}
