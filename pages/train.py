"""/train: what learning looks like."""

import streamlit as st

from nncore.formulas.text import _
from ui.settings import TRAIN_VIEW, data_choice
from ui.shell import page
from ui.train import controls, scenes

title = _("Watch it learn")
setup, view = controls.header(title)
page.notice(data_choice.sampling(view.chosen.data))
if setup[TRAIN_VIEW] == "sweep":
    scene = scenes.show_sweep(setup, view.chosen)
    about = _("Each picture is the same start, trained with another λ.")
else:
    scene = scenes.show_run(setup, view)
    about = _(
        "Each square shows what one unit computes; point at it for a closer look. Solid green edges are positive "
        "weights and dashed purple ones negative. Pause anywhere and click an edge to change it: training carries on "
        "from there."
    )

page.prose()
st.markdown(about + " " + _("The cost curves leave out the penalty, so that training and test can be compared."))
page.sharing(scene, title, "training.html")
