"""Every checked weight, to sort and to download."""

import numpy as np
import streamlit as st

from nncore import GradientCheck
from nncore.formulas.text import _


def show(check: GradientCheck, source: str, standard: str = "") -> None:
    """`source` says whose gradient was checked, and `standard` against what."""
    import pandas as pd  # the page's first view has no table, and does not wait for this

    words = np.where(check.at_kink, _("at a kink"), np.where(check.wrong, _("wrong"), _("right")))
    measures = {
        source: check.analytic,
        standard or _("Numerical"): check.numerical,
        _("Absolute difference"): check.differences,
        _("Relative difference"): check.relative_differences,
    }
    place = dict(zip("lij", check.places.T, strict=True))
    frame = pd.DataFrame({_("Weight"): check.indices + 1} | place | measures | {_("Verdict"): words})
    styles = zip(measures, ["%.9f", "%.9f", "%.1e", "%.1e"], strict=True)
    formats = {name: st.column_config.NumberColumn(format=style) for name, style in styles}
    st.dataframe(frame, hide_index=True, column_config=formats)
    st.download_button(
        _("Download this table"),
        lambda: frame.to_csv(index=False).encode("utf-8-sig"),
        "gradient-check.csv",
        "text/csv",
        on_click="ignore",
        icon=":material/download:",
    )
