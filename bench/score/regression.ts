// Logistic regression with a light ridge, by Newton's method.

export interface Example {
  /** The first is the constant 1. */
  features: number[];
  /** From 0 to 1. */
  outcome: number;
  count: number;
  /** What weights that are not fitted add to its sum. */
  offset?: number;
}

const RIDGE = 0.5;
const STEPS = 8;

export function predict(weights: number[], features: number[], offset: number = 0): number {
  return 1 / (1 + Math.exp(-features.reduce((sum, value, at) => sum + value * weights[at], offset)));
}

export function fit(examples: Example[]): number[] {
  let weights = examples[0].features.map(() => 0);
  for (let step = 0; step < STEPS; step++) {
    const slope = weights.map((weight, at) => (at === 0 ? 0 : -RIDGE * weight));
    const curvature = weights.map((_, row) => weights.map((_, at): number => (at === row && at > 0 ? RIDGE : 0)));
    for (const { features, outcome, count, offset } of examples) {
      const chance = predict(weights, features, offset);
      features.forEach((value, row) => {
        slope[row] += count * value * (outcome - chance);
        for (let at = 0; at < features.length; at++)
          curvature[row][at] += count * value * features[at] * chance * (1 - chance);
      });
    }
    const change = solve(curvature, slope);
    weights = weights.map((weight, at) => weight + change[at]);
  }
  return weights;
}

/** Gauss-Jordan elimination, in place. The matrix is positive definite, so it needs no pivoting. */
function solve(matrix: number[][], values: number[]): number[] {
  matrix.forEach((pivot, column) => {
    matrix.forEach((row, at) => {
      if (at === column) return;
      const factor = row[column] / pivot[column];
      for (let inner = 0; inner < row.length; inner++) row[inner] -= factor * pivot[inner];
      values[at] -= factor * values[column];
    });
  });
  return values.map((value, at) => value / matrix[at][at]);
}
