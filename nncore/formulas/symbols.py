"""The quantities of the lecture. A sentence names one by its letter in braces: "{δ} flows back"."""

from nncore.formulas.tree import Letter, Quantity, Symbol, Words

x, z, a, h = (Quantity(name, "forward") for name in "xzah")
delta, Delta, D = (Quantity(name, "delta") for name in "δΔD")
y, Theta, J, alpha, g, slope = map(Quantity, ["y", "Θ", "J", "α", "g", "g′"])
cost = Quantity("cost")  # of one example
by_a = Quantity("∂a", "delta")  # the slope of that cost against a unit's a
size = Quantity("s")  # of a layer
lam, m, K, epsilon = map(Symbol, "λmKε")  # which every notation writes alike
theta = Words("θ")  # upright, since fonts slant it into ϑ
l, L, i, j, k = map(Letter, "lLijk")
EVERY = Letter("")  # `Theta(l, EVERY, 0)` is a whole layer's biases

IN_SENTENCES = {each.name: each for each in (x, z, a, h, delta, Delta, D, y, Theta, J, alpha, g, slope)}
