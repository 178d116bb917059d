import { expect, test } from "bun:test";
import { fit } from "../../bench/score/regression.ts";

test("the fit finds the weights that made the outcomes", () => {
  const examples = Array.from({ length: 60 }, (_, at) => {
    const [a, b] = [(at % 7) / 2, (at % 7) / 5 + (at % 3)];
    return { features: [1, a, b], outcome: 1 / (1 + Math.exp(1.5 - 2 * a + 0.7 * b)), count: 1000 };
  });
  expect(fit(examples).map((weight) => weight.toFixed(2))).toEqual(["-1.50", "2.00", "-0.70"]);
});
