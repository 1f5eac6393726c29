"""The notes' three-layer network in Octave, in its two forms. A test runs both."""

LOOP = """\
Delta1 = 0;  Delta2 = 0;
for t = 1:m
  y = (1:K)' == labels(t);
  a1 = [1; X(t, :)'];
  a2 = [1; g(Theta1 * a1)];
  a3 = g(Theta2 * a2);
  d3 = a3 - y;
  d2 = Theta2'*d3 .* a2.*(1-a2);
  Delta2 += d3 * a2';
  Delta1 += d2(2:end) * a1';
end"""

MATRICES = """\
% a column for each example
o = ones(1, m);
Y = (1:K)' == labels';
A1 = [o; X'];
A2 = [o; g(Theta1 * A1)];
A3 = g(Theta2 * A2);
d3 = A3 - Y;
d2 = Theta2'*d3 .* A2.*(1-A2);
Delta2 = d3 * A2';
Delta1 = d2(2:end, :) * A1';"""
