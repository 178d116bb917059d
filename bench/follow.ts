// Follows every `replace` item that `scan` gives for published crates, and asks the compiler and each crate's own
// tests about the result. It runs those crates' code.
//
//   bun run bench:follow [NAME@VERSION…] [--program PATH]

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { crateFolder, fetchCrate } from "../src/labels/crates.ts";
import { checkErrors, copyCrate, type Verdict, verdictOn } from "./follow/cargo.ts";
import { type Item, itemOf, type JsonGroup, withEdits } from "./follow/edits.ts";
import { table } from "./markdown.ts";
import { precedentProgram, runBenchmark } from "./options.ts";
import { run } from "./process.ts";
import { type Files, WorkTree } from "./tree.ts";

const CRATES = ["libm@0.2.16"];
const COLUMNS = ["`replace`", "Leave a choice", "Not built here", "Followed", "Functions", "Failed", "Tests that pass"];

const { values, positionals } = parseArgs({ options: { program: { type: "string" } }, allowPositionals: true });

await runBenchmark(async (scratch) => {
  const program = precedentProgram(values.program);
  const rows: [string, number[]][] = [];
  for (const crate of positionals.length > 0 ? positionals : CRATES) {
    const counts = await follow(program, crate, scratch);
    console.error(crate, counts?.join(" ") ?? "does not build as published");
    if (counts) rows.push([crate, counts]);
  }
  rows.push(["All", COLUMNS.map((_, column) => rows.reduce((sum, [, counts]) => sum + counts[column], 0))]);
  console.log(
    table(
      ["Crate", ...COLUMNS],
      rows.map(([crate, counts]) => [crate, ...counts.map(String)]),
    ),
  );
});

/** One count for each of the columns. */
async function follow(program: string, crate: string, scratch: string): Promise<number[] | undefined> {
  const root = join(scratch, crate.replace("@", "-"));
  copyCrate(crateFolder(crate) ?? fetchCrate(crate), root);
  const paths = [...new Bun.Glob("**/*.rs").scanSync(root)];
  const files: Files = new Map(paths.map((path) => [path, readFileSync(join(root, path), "utf8")]));
  const tree = new WorkTree(root, files);
  const { stdout } = run([program, "scan", "--format", "json"], {
    cwd: root,
    env: { PRECEDENT_HOME: join(scratch, "state") },
  });
  const groups = (JSON.parse(stdout).groups as JsonGroup[]).filter(({ action }) => action === "replace");
  const found = await Array.fromAsync(groups, (group, index) => itemOf(files, group, `probe ${index}.`));
  const followable = found.filter((item) => item !== undefined);
  const before = verdictOn(root);
  if (before.errors !== "") {
    console.error(before.errors);
    return undefined;
  }
  const items = builtAmong(tree, files, followable);
  const failed = failingAmong(tree, files, items, before);
  const functions = items.filter(({ group }) => group.places[0].kind === "function");
  const left = [groups.length - followable.length, followable.length - items.length];
  return [groups.length, ...left, items.length, functions.length, failed.length, before.passed.size];
}

/** An item that this platform and the default features leave out would pass whatever was done to it. */
function builtAmong(tree: WorkTree, files: Files, items: Item[]): Item[] {
  if (items.length === 0) return [];
  tree.write(
    withEdits(
      files,
      items.map(({ probe }) => probe),
    ),
  );
  const errors = checkErrors(tree.root);
  const built = new Set(items.filter(({ probe }) => errors.includes(probe.text.split('"')[1])));
  // An error in the library hides those in the programs that need it.
  return built.size === 0
    ? []
    : [
        ...built,
        ...builtAmong(
          tree,
          files,
          items.filter((item) => !built.has(item)),
        ),
      ];
}

/** All are followed at once, and halved only if that fails. */
function failingAmong(tree: WorkTree, files: Files, items: Item[], before: Verdict): Item[] {
  if (items.length === 0) return [];
  tree.write(
    withEdits(
      files,
      items.flatMap(({ edits }) => edits),
    ),
  );
  const { errors, passed } = verdictOn(tree.root);
  const complaint = errors || [...before.passed.difference(passed)].map((test) => `no longer: ${test}`).join("\n");
  if (complaint === "") return [];
  const halves = [items.slice(0, items.length >> 1), items.slice(items.length >> 1)];
  const failed = items.length > 1 ? halves.flatMap((half) => failingAmong(tree, files, half, before)) : [];
  if (failed.length > 0) return failed;
  for (const { group } of items)
    console.error(`FAILED ${group.places[0].path}:${group.places[0].start_line}: ${group.advice}`);
  console.error(complaint.slice(0, 1000));
  return items;
}
