function [J, grad] = nnCostFunction(nn_params, inputs, hidden, labels, X, y, lambda)
  % A student's solution. With BUG=1 in the environment it takes g' of a instead of z.
  g = @(z) 1 ./ (1 + exp(-z));
  slope = @(z) g(z) .* (1 - g(z));
  cut = hidden * (inputs + 1);
  T1 = reshape(nn_params(1:cut), hidden, []);
  T2 = reshape(nn_params(cut + 1:end), labels, []);
  m = rows(X);
  Y = double(y == 1:labels);
  A1 = [ones(m, 1), X];
  Z2 = A1 * T1';
  A2 = [ones(m, 1), g(Z2)];
  H = g(A2 * T2');
  W1 = T1; W1(:, 1) = 0;
  W2 = T2; W2(:, 1) = 0;
  J = (-sum(Y(:) .* log(H(:)) + (1 - Y(:)) .* log(1 - H(:))) + lambda / 2 * sumsq([W1(:); W2(:)])) / m;
  if strcmp(getenv("BUG"), "1")
    Z2 = g(Z2);
  end
  E3 = H - Y;
  E2 = (E3 * T2(:, 2:end)) .* slope(Z2);
  D1 = (E2' * A1 + lambda * W1) / m;
  D2 = (E3' * A2 + lambda * W2) / m;
  grad = [D1(:); D2(:)];
end
