// Follows every `replace` item that `scan` gives for published crates, and asks the compiler and each crate's own
// tests about the result. It runs those crates' code.
//
//   bun run bench:follow [NAME@VERSION…] [--plant N] [--program PATH]

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { UserError } from "../src/base/errors.ts";
import { crateFolder, fetchCrate } from "../src/labels/crates.ts";
import { checkErrors, copyCrate, type Verdict, verdictOn } from "./follow/cargo.ts";
import { type Item, itemOf, type JsonGroup, withEdits } from "./follow/edits.ts";
import { PLANTED, withPastes } from "./follow/plant.ts";
import { table } from "./markdown.ts";
import { precedentProgram, runBenchmark, wholeNumber } from "./options.ts";
import { run } from "./process.ts";
import { type Files, WorkTree } from "./tree.ts";

const CRATES = ["miniz_oxide@0.8.9", "rustybuzz@0.20.1", "ttf-parser@0.25.1", "zune-jpeg@0.5.15"];
const COLUMNS = ["`replace`", "Not mechanical", "Not built here", "Followed", "Functions", "Failed"];

interface Row {
  crate: string;
  origin: "own" | "planted";
  /** One for each of the columns. */
  counts: number[];
  tests: number;
}

const { values, positionals } = parseArgs({
  options: { program: { type: "string" }, plant: { type: "string", default: "20" } },
  allowPositionals: true,
});

await runBenchmark(async (scratch) => {
  const program = precedentProgram(values.program);
  const pastes = wholeNumber("plant", values.plant, 0);
  const rows: Row[] = [];
  for (const crate of positionals.length > 0 ? positionals : CRATES) {
    for (const row of await follow(program, crate, pastes, scratch)) {
      console.error(cellsOf(row).join(" "));
      rows.push(row);
    }
  }
  const totals = Array.from(
    Map.groupBy(rows, ({ origin }) => origin),
    ([origin, all]) => ({
      crate: "All",
      origin,
      counts: COLUMNS.map((_, column) => all.reduce((sum, { counts }) => sum + counts[column], 0)),
      tests: all.reduce((sum, { tests }) => sum + tests, 0),
    }),
  );
  console.log(table(["Crate", "Copies", ...COLUMNS, "Tests that pass"], [...rows, ...totals].map(cellsOf)));
});

function cellsOf({ crate, origin, counts, tests }: Row): string[] {
  return [crate, origin, ...[...counts, tests].map(String)];
}

async function follow(program: string, crate: string, pastes: number, scratch: string): Promise<Row[]> {
  const root = join(scratch, crate.replace("@", "-"));
  copyCrate(crateFolder(crate) ?? fetchCrate(crate), root);
  const paths = [...new Bun.Glob("**/*.rs").scanSync(root)].sort();
  const tree = new WorkTree(root, new Map(paths.map((path) => [path, readFileSync(join(root, path), "utf8")])));
  const files = await withPastes(tree.files, pastes);
  tree.write(files);
  const env = { PRECEDENT_HOME: join(scratch, "state") };
  const { stdout } = run([program, "scan", "--format", "json"], { cwd: root, env });
  const groups = (JSON.parse(stdout).groups as JsonGroup[]).filter(({ action }) => action === "replace");
  const found = await Array.fromAsync(groups, (group, index) => itemOf(files, group, `probe ${index}.`));
  const followable = found.filter((item) => item !== undefined);
  const before = verdictOn(root);
  if (before.errors !== "")
    throw new UserError(`${crate} does not build before any advice is followed:\n${before.errors}`);
  const items = builtAmong(tree, files, followable);
  const failed = failingAmong(tree, files, items, before);
  const origins: Row["origin"][] = pastes > 0 ? ["own", "planted"] : ["own"];
  return origins.map((origin) => {
    const isCounted = ({ places }: JsonGroup): boolean =>
      places.slice(0, 2).some(({ name }) => name.includes(PLANTED)) === (origin === "planted");
    const count = (some: Item[]): number => some.filter(({ group }) => isCounted(group)).length;
    const all = groups.filter(isCounted).length;
    const functions = items.filter(({ group }) => group.places[0].kind === "function");
    const left = [all - count(followable), count(followable) - count(items)];
    return {
      crate,
      origin,
      counts: [all, ...left, count(items), count(functions), count(failed)],
      tests: before.passed.size,
    };
  });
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
