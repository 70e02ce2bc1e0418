"""The embedders as estimators in scikit-learn's style, for any data."""

from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Self

import numpy as np

from gms_core.embedders.attraction import AttractionRepulsion
from gms_core.embedders.pinning import PinningEmbedder
from gms_core.mapping.columns import column_names, require_same_names
from gms_core.mapping.conventions import Transformer
from gms_core.mapping.new_rows import fitted_rows
from gms_core.models.folding import Folding, fold
from gms_core.options.settings import OPTIONS
from gms_core.sequence.table import Table
from gms_core.threads import one_blas_thread

_OPTION_OF_PARAMETER = {option.alias or name: name for name, option in OPTIONS.items()}


@dataclass(eq=False, repr=False)
class Mapper(Transformer):
    """What all estimators share.

    Parameters
    ----------
    n_components : 1, 2 or 3
    metric : "euclidean", "cosine" or "precomputed"
        With "precomputed", the data is a square matrix of distances. A sparse one lists each
        point's nearest neighbours.
    standardize
        Give every column of a table mean 0 and variance 1 first, as mixed units call for.
    max_iter
        Steps on the full data. By default, small inputs get more.
    random_state : int, Generator or None
        The default gives the same map every time.

    Attributes
    ----------
    embedding_ : (rows, n_components) float32
        Equal rows of a table or of a dense distance matrix get the same place.
    n_features_in_ : int
    feature_names_in_ : (columns,) of str
        Only after a fit on a data frame whose columns all have names.
    """

    n_components: int = 2
    _: KW_ONLY
    metric: str = OPTIONS["metric"].default
    standardize: bool = OPTIONS["standardize"].default
    max_iter: int | None = OPTIONS["max_iter"].default
    random_state: int | np.random.Generator | None = 0

    _METHOD: ClassVar[str]

    def start(self, X: Any) -> Folding:
        """Check the data and the parameters, and return a map that the caller steps.

        >>> layout = TSNE().start(np.eye(5))
        >>> layout.step(10)
        >>> layout.coords.shape, layout.done
        ((5, 2), False)
        """
        options = {}
        for parameter, value in (self.get_params() | {"random_state": self._seed()}).items():
            name = _OPTION_OF_PARAMETER[parameter]
            is_unset = value is None and OPTIONS[name].default is None
            options[name] = None if is_unset else OPTIONS[name].check(parameter, value)
        return fold(Table(X), method=self._METHOD, **options)

    @one_blas_thread
    def fit(self, X: Any, y: object = None) -> Self:
        """Map the rows of `X`, and keep the result in `embedding_`. `y` is ignored."""
        folding = self.start(X)
        self.embedding_ = folding.result().coords
        self._rows, self._period = fitted_rows(X, folding.settings), folding.embedder.period
        self._keep_columns(X, self.embedding_)
        assert isinstance(folding.embedder, AttractionRepulsion | PinningEmbedder)
        self.n_iter_ = folding.embedder.steps
        self._keep_details(folding)
        return self

    def fit_transform(self, X: Any, y: object = None) -> Any:
        """Map the rows of `X`, and return their (rows, n_components) coordinates."""
        return self._output(self.fit(X).embedding_, X)

    @one_blas_thread
    def transform(self, X: Any) -> Any:
        """Place each row of `X` among its nearest fitted rows, on the map as it stands.

        With "precomputed", a row holds its distance or its affinity to each fitted row.

        >>> line = TSNE(n_components=1).fit([[0], [1], [2], [3]])
        >>> bool(line.transform([[1]]) == line.embedding_[1])
        True
        """
        self._require_fitted()
        require_same_names(getattr(self, "feature_names_in_", None), column_names(X))
        rows = self._rows.read(X)
        self._require_width(rows.shape)
        return self._output(self._rows.place(rows, self.embedding_, self._period), X)

    def _keep_details(self, folding: Folding) -> None:
        """Set the attributes that only this method has."""

    def _seed(self) -> object:
        if self.random_state is None or hasattr(self.random_state, "random"):
            return np.random.default_rng(self.random_state).integers(2**31)
        return self.random_state


@dataclass(eq=False, repr=False, kw_only=True)
class AffinityEmbedding(Mapper):
    """A map whose similarities 1 / (1 + d²) approach the affinities, and that keeps cluster sizes.

    Besides the parameters of `Mapper`:

    Parameters
    ----------
    n_neighbors
        How many neighbours each point is tied to. More give a smoother, more global map.
    affinity : "density", "precomputed" or a function
        "density" derives affinities from distances. With "precomputed", the data is a square
        matrix of them, dense or sparse. A function takes two blocks of rows, as scikit-learn's
        kernels do, and gives the affinity of every pair.

    Attributes
    ----------
    stress_ : float
        Σ w·(a·log(a/q) - a + q) over the pairs. w is 1 but for neighbours on a sheet.

    >>> AffinityEmbedding(n_components=3).fit_transform(np.eye(20)).shape
    (20, 3)
    """

    n_neighbors: int = OPTIONS["n_neighbors"].default
    affinity: Any = OPTIONS["affinity"].default

    _METHOD = "ae"

    def _keep_details(self, folding: Folding) -> None:
        self.stress_ = _divergence(folding)


@dataclass(eq=False, repr=False, kw_only=True)
class TSNE(Mapper):
    """van der Maaten and Hinton's t-SNE, over each point's 3·perplexity nearest neighbours.

    Besides the parameters of `Mapper`:

    Parameters
    ----------
    perplexity
        The effective number of neighbours. It is lowered to a third of those that a point has.

    Attributes
    ----------
    kl_divergence_ : float
    """

    perplexity: float = OPTIONS["perplexity"].default

    _METHOD = "tsne"

    def _keep_details(self, folding: Folding) -> None:
        self.kl_divergence_ = _divergence(folding)


@dataclass(eq=False, repr=False, kw_only=True)
class CurvilinearComponents(Mapper):
    """Curvilinear Component Analysis: a map that keeps short distances, in the data's own units.

    It has the parameters of `Mapper`. Precomputed distances must be dense.

    >>> round(float(np.ptp(CCA(n_components=1).fit_transform([[0, 0], [3, 4]]))), 2)
    5.0
    """

    _METHOD = "cca"
    _NEEDS_ALL_PAIRS = True


# scikit-learn's checks take any class called CCA for its own canonical correlation analysis.
CCA = CurvilinearComponents


@dataclass(eq=False, repr=False, kw_only=True)
class RPM(Mapper):
    """The Relational Perspective Map. It lies on a torus: each coordinate is in [0, 1), and wraps.

    It has the parameters of `Mapper`. Precomputed distances must be dense.
    """

    _METHOD = "rpm"
    _NEEDS_ALL_PAIRS = True


def _divergence(folding: Folding) -> float:
    assert isinstance(folding.embedder, AttractionRepulsion)
    return folding.embedder.divergence(folding.outcome())
