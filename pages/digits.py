from ui import layout

with layout.header("digits"):
    pass
