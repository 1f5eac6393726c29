"""/train: what learning looks like."""

import streamlit as st

from ui.i18n import _
from ui.movie import playground, training
from ui.settings import TRAIN_VIEW, data_choice
from ui.shell import page, player

title = _("Watch it learn")
setup, showing = playground.controls(title)
page.notice(data_choice.sampling(showing.model.source))
if setup[TRAIN_VIEW] == "sweep":
    scene = training.sweep(showing.model)
    player.show(scene, setup)
    about = _("Each picture is the same start, trained with another λ.")
else:
    scene = playground.show_run(setup, showing)
    about = _(
        "Each square shows what one unit computes; point at it for a closer look. Solid green edges are positive "
        "weights and dashed purple ones negative. Pause anywhere and click an edge to change it: training carries on "
        "from there."
    )

page.prose()
st.markdown(about + " " + _("The cost curves leave out the penalty, so that training and test can be compared."))
page.sharing(scene, title, "training.html")
