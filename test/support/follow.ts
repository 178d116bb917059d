// Does to a project what a line of advice says, word for word, and asks the compiler about the result.

import { join } from "node:path";
import { replaceIn } from "./scenario.ts";

/** Takes each step that comes before the call. The original is in `originalPath`. */
export function takeSteps(project, advice, originalPath) {
  const sources = [...new Bun.Glob("**/*.rs").scanSync(project.root)];
  const visibility = /(?:pub(?:\([^)]*\))? )?/.source;
  const [, hidden = "", reach] = /make ((?:(?!make ).)*?) `(pub|pub\(crate\))`/.exec(advice) ?? [];
  for (const [, isModule, name] of hidden.matchAll(/(module )?`(\w+)`/g)) {
    const declaration = new RegExp(`${visibility}((?:${isModule ? "mod" : "fn|const|struct"}) ${name}\\b)`, "g");
    const path = [originalPath, ...sources].find((each) => project.read(each).match(declaration));
    replaceIn(project, path, declaration, `${reach} $1`);
  }
  const [, name, alias = name, section, manifest] =
    /add `([\w-]+)`(?: as `(\w+)`)? to `(\[.+?\])` in `(.+?)`/.exec(advice) ?? [];
  if (manifest) {
    const entry = `${alias} = { package = "${name}", path = "../${originalPath.split("/")[1]}" }`;
    project.write({ [manifest]: `${project.read(manifest)}\n${section}\n${entry}\n` });
  }
  const [, optionalIn] = /a required dependency in `(.+?)`/.exec(advice) ?? [];
  if (optionalIn) replaceIn(project, optionalIn, ", optional = true", "");
  const [, dropped] = /drop `(dep:.+?)` from/.exec(advice) ?? [];
  if (dropped) replaceIn(project, optionalIn, new RegExp(`"${dropped}",?`, "g"), "");
  const [, strong, weak] = /write `(.+?)` for `(.+?)` there/.exec(advice) ?? [];
  if (weak) replaceIn(project, optionalIn, weak, strong);
  const [, feature] = /add `([\w-]+ = \[\])` to `\[features\]`/.exec(advice) ?? [];
  if (feature) {
    const [head, features = ""] = project.read(optionalIn).split("[features]");
    project.write({ [optionalIn]: `${head}\n[features]\n${feature}${features}` });
  }
  const [, declaration, parent] = /declare `(.+?;)` in `(.+?)`/.exec(advice) ?? [];
  if (declaration) project.write({ [parent]: `${project.read(parent)}${declaration}\n` });
  const [, below] = /add `(.+?;)` below the macro/.exec(advice) ?? [];
  if (below) project.write({ [originalPath]: `${project.read(originalPath)}${below}\n` });
  const [, attribute] = /mark `\w+!` `(.+?)`/.exec(advice) ?? [];
  if (attribute) replaceIn(project, originalPath, "macro_rules!", `${attribute}\nmacro_rules!`);
}

/** The errors of `cargo check` on every target, or the empty string. */
export function compileErrors(project, flags = []) {
  const command = ["cargo", "check", "--offline", "--quiet", "--workspace", "--all-targets", ...flags];
  const env = { ...process.env, CARGO_TARGET_DIR: join(project.base, "target"), CARGO_INCREMENTAL: "0" };
  const { code, stderr } = project.exec(command, { env });
  return code === 0 ? "" : stderr;
}
