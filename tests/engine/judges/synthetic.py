"""Made-up rows whose features show their label through noise."""

from dataclasses import replace

import numpy as np

from engine.features.mig import TERMS
from engine.features.nak import ALIGNMENT, SEMANTIC
from engine.features.version import Provenance
from engine.judges.rows import TrainingRow, key_of
from engine.verdict import Label

PROVENANCE = Provenance(1, "some-vectors", "some-models")
INVERTED = {Label.SUPPORTED: Label.REFUTED, Label.REFUTED: Label.SUPPORTED}


def rows(count, seed, labels=tuple(Label)):
    random = np.random.default_rng(seed)
    return [_row(labels[number % len(labels)], f"{seed} {number}", random) for number in range(count)]


def inverted(honest):
    return [replace(row, label=INVERTED[row.label]) for row in honest]


def unread(row):
    """With evidence from which the entailment model reads nothing."""
    nothing = {"entailment.entailed": 0.1, "entailment.contradicted": 0.1}
    return replace(row, features=row.features | {"svm": row.features["svm"] | nothing})


def _row(label, statement, random):
    found = float(label is not Label.NOT_ENOUGH_EVIDENCE)
    agrees = {Label.SUPPORTED: 1.0, Label.REFUTED: -1.0}.get(label, 0.0)

    def noisy(names, *means):
        values = random.normal(0, 0.4, len(names))
        values[: len(means)] += means
        return dict(zip(names, values.tolist(), strict=True))

    nak = noisy(ALIGNMENT, found, found) | noisy(SEMANTIC, agrees)
    lwf = noisy(TERMS, agrees, found, found, found + agrees / 2)
    # Like the real ones, the entailment model errs mostly by reading a verdict into silence, and less surely.
    misread = random.random() < (0.06 if found else 0.45)
    read = random.choice([-1.0, 1.0]) if misread else agrees
    strength = random.uniform(0.5, 0.8) if misread else random.uniform(0.7, 1)
    reading = {"entailment.entailed": strength * (read > 0), "entailment.contradicted": strength * (read < 0)}
    svm = nak | lwf | {name: float(value) for name, value in reading.items()}
    return TrainingRow(
        "en", label, {"svm": svm, "nak": nak, "lwf": lwf}, PROVENANCE, "made", key_of(statement)
    )
