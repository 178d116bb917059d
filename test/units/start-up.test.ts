import { expect, test } from "bun:test";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { exists, isFile, isFolder, realPathOf } from "../../src/base/disk.ts";
import { splitArguments } from "../../src/cli/arguments.ts";
import { cleanUpProjects, Project } from "../support/project.ts";

cleanUpProjects();

test("files, folders, links and pipes are told apart", () => {
  const project = new Project({ "folder/file": "text", empty: "" });
  const at = (name) => join(project.root, name);
  symlinkSync("folder", at("link"));
  symlinkSync("nowhere", at("broken"));
  project.exec(["mkfifo", "pipe"]);
  const kindOf = (name) => [exists, isFile, isFolder].flatMap((is) => (is(at(name)) ? is.name : [])).join();
  expect(["folder/file", "empty", "folder", "link", "pipe", "broken", "none", "empty/below"].map(kindOf)).toEqual([
    ...["exists,isFile", "exists,isFile", "exists,isFolder", "exists,isFolder", "exists"],
    ...["", "", ""],
  ]);
  expect(realPathOf(at("link"))).toBe(at("folder"));
});

test("a command that is started behind a link knows the real folder", () => {
  const project = new Project({ "a.py": "" }).commit();
  const link = join(project.base, "link");
  symlinkSync(project.root, link);
  expect(project.run(["status"], { cwd: link, env: { PWD: link } }).stdout).toContain(`${project.root} (git)`);
});

test("any three arguments are split as node:util splits them", () => {
  const declared = { base: { value: "REF" }, all: {}, directory: { short: "C", value: "DIR" }, help: { short: "h" } };
  const options = {
    base: { type: "string" },
    all: { type: "boolean" },
    directory: { type: "string", short: "C" },
    help: { type: "boolean", short: "h" },
  };
  const words = [
    "",
    ..."a - -- --all --all=1 --base --base= --base=a=b --odd --=a -h -C -Ca -hC -hCa -x -xh".split(" "),
  ];
  for (const args of words.flatMap((a) => words.flatMap((b) => words.map((c) => [a, b, c])))) {
    const { tokens, positionals } = parseArgs({ args, options, strict: false, tokens: true });
    const given = tokens
      .filter(({ kind }) => kind === "option")
      .map(({ name, rawName, value, inlineValue }) => ({ name, rawName, value, isInline: inlineValue === true }));
    expect({ args, ...splitArguments(args, declared) }).toEqual({ args, options: given, operands: positionals });
  }
});
