"""What a gradient check found in a layer, as a sentence."""

from nncore.diagnosis.gradcheck import LayerVerdict
from nncore.messages import Message
from nncore.translation import locale

MOST_COLUMNS = 6  # more are counted, not listed


def describe(layer: LayerVerdict, columns: int) -> Message:
    """One layer's verdict: which of its `columns` are off, and by what ratio."""
    if layer.verdict == "right":
        return Message("Right at every entry judged.")
    if layer.verdict == "unclear":
        return Message("Nothing is off, but a small error would not show here.")
    wrong = layer.wrong_columns
    if len(wrong) == columns:
        where = Message("Wrong in every column.")
    elif not locale().notation.bias_column:
        parts = {
            (True, False): Message("Wrong in the biases only."),
            (False, True): Message("Wrong in the weights only."),
        }
        where = parts.get((0 in wrong, max(wrong) > 0), Message("Wrong in the weights and the biases."))
    elif wrong == list(range(1, columns)):
        where = Message("Wrong in every column but column 0.")
    elif len(wrong) == 1:
        where = Message("Wrong in column {j} only.", j=wrong[0])
    elif len(wrong) <= MOST_COLUMNS:
        where = Message("Wrong in columns {columns}.", columns=", ".join(map(str, wrong)))
    else:
        where = Message("Wrong in {count} columns.", count=len(wrong))
    if layer.ratio is not None:
        return Message("{where} The ratio is always {ratio:.4g}.", where=where, ratio=layer.ratio)
    if layer.ratios is None:
        return where
    return Message(
        "{where} Ratios run from {low:.4g} to {high:.4g}.", where=where, low=layer.ratios[0], high=layer.ratios[1]
    )
