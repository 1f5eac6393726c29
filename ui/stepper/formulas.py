"""How each activation and each cost is written, in symbols or with numbers put in."""

from ui.notation import frac


def g(name: str, z: str) -> str:
    """An activation, or an output function, applied to `z`."""
    return {
        "sigmoid": frac(1, f"1 + exp(−{z})"),
        "tanh": f"tanh({z})",
        "relu": f"max({z}, 0)",
        "linear": z,
        "softmax": frac(f"exp({z})", "Σ exp(<var>z</var>)"),
    }[name]


def slope(name: str, a: str) -> str:
    """g′(z), written with a = g(z)."""
    return {"sigmoid": f"{a} (1 − {a})", "tanh": f"(1 − {a}²)", "relu": f"[{a} &gt; 0]", "linear": "1"}[name]


def loss(name: str, h: str, y: str) -> str:
    if name == "logistic":
        return f"−[{y} log {h} + (1 − {y}) log(1 − {h})]"
    return f"−{y} log {h}" if name == "softmax" else f"½ ({h} − {y})²"


def output_error(name: str, a: str, y: str) -> str:
    return f"({a} − {y}) × {slope('sigmoid', a)}" if name == "squared-sigmoid" else f"{a} − {y}"
