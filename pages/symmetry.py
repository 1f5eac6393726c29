from ui import layout

with layout.header("symmetry"):
    pass
