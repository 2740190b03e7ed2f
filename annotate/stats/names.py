"""The names of the measures. Importing this does not load NumPy."""

METRICS = (
    "precision",
    "recall",
    "f1",
    "f2",
    "f0.5",
    "accuracy",
    "prevalence",
    "specificity",
    "negative_predictive_value",
    "false_discovery_rate",
    "false_omission_rate",
    "false_positive_rate",
    "false_negative_rate",
    "positive_likelihood_ratio",
    "negative_likelihood_ratio",
    "relevant_documents",
    "missed_documents",
)
TOTALS = ("relevant_documents", "missed_documents")
WITHOUT_SYSTEM = ("prevalence", "relevant_documents")


def metric_key(target: str) -> str:
    """The key in `metrics` of a target such as `recall` or `elusion`."""
    return "false_omission_rate" if target == "elusion" else target
