// The README's `sh` blocks, run in order by a new user without Bun, in a fresh copy of the checkout.

import { expect, test } from "bun:test";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { cleanUpProjects, Project } from "../support/project.ts";

const ROOT = join(import.meta.dir, "../..");

cleanUpProjects();

function outputOf(...command) {
  return Bun.spawnSync(command, { cwd: ROOT }).stdout.toString();
}

test("the README's commands work, and show the note that it shows", () => {
  const readme = readFileSync(join(ROOT, "README.md"), "utf8");
  const blocks = [...readme.matchAll(/^```sh\n(.*?)^```/gms)].map((match) => match[1]);
  // That command is what runs this test.
  const commands = blocks.join("").replace(/^scripts\/test\b.*$/gm, "");

  const user = new Project();
  const files = outputOf("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0");
  for (const file of files) if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(user.root, file));
  user.commit();
  const { PATH, ...inherited } = process.env;
  // Where the real home says how to reach the registry, or has the downloads already, it still does.
  const registry = {
    ...Object.fromEntries(Object.entries(inherited).filter(([name]) => /cert|proxy|registry/i.test(name))),
    BUN_INSTALL_CACHE_DIR: outputOf(process.execPath, "pm", "cache").trim(),
    npm_config_cache: outputOf("npm", "config", "get", "cache").trim(),
    npm_config_registry: outputOf("npm", "config", "get", "registry").trim(),
  };
  // Bun often shares its folder with npm, so it is hidden behind one that does not run.
  const hidden = new Project().write({ bun: "#!/bin/sh\nexit 127\n" });
  hidden.exec(["chmod", "+x", "bun"]);
  const env = { ...registry, PATH: [hidden.root, PATH].join(delimiter) };
  const { code, stdout, stderr } = user.exec(["bash", "-ec", commands], { env });

  expect(code, stderr).toBe(0);
  expect(stderr).toContain("Fetching Bun");
  expect(stdout).toContain(/^precedent: 1 duplicate introduced.*?(?=^```)/ms.exec(readme)[0]);
  expect(user.run(["uninstall", "omp"]).stdout).toStartWith("Removed ");
}, 600_000);
