"""/data: all of it, on your own file."""

import streamlit as st

from ui import layout, shell
from ui.i18n import _
from ui.own import controls, predicting, results, session, style
from ui.own.study import File
from ui.settings import DATA, OWN, SAMPLE
from ui.setup import Setup
from ui.uploads import uploader

st.html(style.sheet())
visitor = session.current()
top = st.container()
with st.container():
    visitor.carry_out()
    setup = Setup(SAMPLE, defaults={SAMPLE: OWN} if visitor.own else None)
    if setup[SAMPLE] == OWN and not visitor.own:
        setup.reset(SAMPLE)
    source = setup[SAMPLE]
    study = visitor.shown(source)

with top:
    with layout.header(_("Your data")):
        uploader(
            _("Upload a table"), "own_file", lambda *file: visitor.upload(File(*file)), label_visibility="collapsed"
        )
        offered = [name for name in SAMPLE.options if name != OWN or visitor.own]
        setup.widget(SAMPLE, options=offered, label_visibility="collapsed", width=205)
        controls.question(visitor, source, study)
        with st.popover(_("Settings"), icon=":material/tune:"):
            controls.settings(visitor, source, study)
    controls.failure(visitor)
results.picture(study)
results.what_was_read(study)

layout.prose()
with st.container(horizontal=True, vertical_alignment="center"):
    st.markdown(
        _("Upload any table with a row for each example. It then works on the other pages too.")
        if source != OWN
        else _("Your data now works on the other pages too, for you alone."),
        width="content",
    )
    st.page_link(
        shell.page("backprop"),
        label=_("Step one of its rows through backpropagation"),
        icon=":material/arrow_forward:",
        query_params={DATA.name: source},
    )
desk = predicting.desk_for(study)
predict, worst, save = st.tabs([_("Predict"), _("Worst rows"), _("Save and load")])
with predict:
    predicting.predict(study, desk)
with worst:
    results.worst_rows(study)
with save:
    predicting.take_away(study, desk)
