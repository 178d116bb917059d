// The program as users get it, outside the checkout.

import { expect, test } from "bun:test";
import { join } from "node:path";

test("installed from a release archive and from a git URL, it does its job", () => {
  const done = Bun.spawnSync([join(import.meta.dir, "../../scripts/prove-install")]);

  expect(done.exitCode, done.stderr.toString()).toBe(0);
  expect(done.stdout.toString().match(/^Installed from \w+/gm)).toEqual([
    "Installed from archive",
    "Installed from git",
  ]);
}, 600_000);
