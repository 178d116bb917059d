// A class that is pasted whole is found by its methods, and the advice is about the class.

import { expect, test } from "bun:test";
import { compared } from "./support.ts";

const CLASSES = {
  ts: "export class Tally<K> {\n  private counts = new Map<K, number>();\n  add(key: K) { this.counts.set(key, 1); }\n  most() { return 10; }\n}\n",
  py: "class Tally:\n    def add(self, key):\n        self.counts[key] = 1\n\n    def most(self):\n        return 10\n",
};

test.each(Object.entries(CLASSES))("in %s", async (extension, text) => {
  const [a, b] = [`a.${extension}`, `b.${extension}`];
  const after = (copy) => compared({ [a]: text, [b]: copy }, `${b}:add`, `${a}:add`);
  expect(await after(text)).toMatchObject({ action: "replace", advice: expect.stringContaining("use `Tally`") });
  expect(await after(text.replace("Tally", "Count"))).toMatchObject({
    action: "compare",
    advice: expect.stringContaining("use `Tally`"),
  });
  expect((await after(text.replace("10", "11"))).action).toBe("extract");
});
