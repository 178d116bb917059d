// Multiplies named features by their weights. Looking each up by its name would cost as much as working it out.

/** The features must always come from one object literal, so that they come in one order. */
export function weightedSum<Name extends string>(
  weights: Record<Name, number>,
): (features: Record<Name, number>) => number {
  let inOrder: number[] | undefined;
  return (features) => {
    inOrder ??= Object.keys(features).map((name) => weights[name as Name]);
    let sum = 0;
    let at = 0;
    for (const name in features) sum += inOrder[at++] * features[name];
    return sum;
  };
}
