// Does to a TypeScript or Python project what a route says, word for word, and asks the real tools about the result.

import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, posix } from "node:path";
import { edited } from "../support/snippets.ts";

export const TSC = join(import.meta.dir, "../../node_modules/.bin/tsc");

/** The files after the route's steps, with its import and `use` in the user's. An unknown step fails. */
export function followed(project, user, item, route, use) {
  const files = { ...project };
  const change = (path, old, replacement) => Object.assign(files, { [path]: edited(files[path], old, replacement) });
  const append = (path, line) => Object.assign(files, { [path]: `${files[path]}\n${line}\n` });
  const STEPS = [
    [
      /^export `(\w+)`$/,
      (name) => change(item, new RegExp(`^(?=(function|const|interface) ${name}\\b)`, "gm"), "export "),
    ],
    [/^add `(\w+)` to its `module.exports`$/, (name) => append(item, `module.exports.${name} = ${name};`)],
    [/^make `(\w+)` public$/, (name) => change(item, new RegExp(`private (?=(static )?${name}\\b)`, "g"), "")],
    [/^rename the private `(\w+)` to `(\w+)`$/, (old, name) => change(item, new RegExp(`\\b${old}\\b`, "g"), name)],
    [
      /^re-export `(\w+)` from `(.+)`$/,
      (name, path) =>
        append(path, `export { ${name} } from "./${posix.relative(posix.dirname(path), item).replace(/\.ts$/, "")}";`),
    ],
    [
      /^add `(.+)` to the (\w+) in `(.*package\.json)`$/,
      (name, list, path) => change(path, /\}$/g, `, "${list}": { "${name}": "*" } }`),
    ],
    [/^add `(.+)` to the dependencies in `(.+\.toml)`$/, (name, path) => append(path, `dependencies = ["${name}"]`)],
  ];
  for (const step of route.steps) {
    const [pattern, take] = STEPS.find(([each]) => each.test(step));
    take(...pattern.exec(step).slice(1));
  }
  return { ...files, [user]: `${route.import ?? ""}\n${files[user]}\n${use}\n` };
}

/** What the command prints if it fails in a folder with these files; else nothing. Only declared packages are linked. */
export function errorsOf(files, command, env = {}) {
  const root = mkdtempSync(join(tmpdir(), "precedent-follow-"));
  const inFolder = (path) => {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    return join(root, path);
  };
  try {
    for (const [path, text] of Object.entries(files)) writeFileSync(inFolder(path), text);
    const packages = Object.keys(files).filter((path) => path.endsWith("package.json"));
    for (const path of packages) {
      for (const name of Object.keys(JSON.parse(files[path]).dependencies ?? {})) {
        const target = packages.find((each) => JSON.parse(files[each]).name === name);
        symlinkSync(join(root, dirname(target)), inFolder(join(dirname(path), "node_modules", name)));
      }
    }
    const { success, stdout, stderr } = Bun.spawnSync(command, { cwd: root, env: { ...process.env, ...env } });
    return success ? "" : `failed: ${stdout}${stderr}`;
  } finally {
    rmSync(root, { recursive: true, force: true });
  }
}
