from ui import layout

with layout.header("home"):
    pass
