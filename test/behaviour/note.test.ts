// The note's format and size, and that a project's text stays text in it.

import { expect, test } from "bun:test";
import { LIMITS } from "../../config/limits.ts";
import { groupsOf, succeed } from "../support/answers.ts";
import { hook, itemsOf } from "../support/hooks.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { setModules } from "../support/scenario.ts";
import { crate, edited, SNIPPETS, snippet } from "../support/snippets.ts";

cleanUpProjects();

const median = snippet("median");

function begin(modules, session = "default") {
  const project = new Project(crate(modules));
  succeed(project, ["start", "--no-watch", "--session", session]);
  return project;
}

const noteOf = (project, ...args) => project.run(["check", ...args]).stdout;
const each = (prefix) => Object.fromEntries(SNIPPETS.map((name) => [`${prefix}_${name}`, snippet(name)]));

test("the documented format", () => {
  const project = setModules(begin({ stats: median }), { charts: `${snippet("roman")}\n${median}` });
  expect(noteOf(project)).toBe(`precedent: 1 duplicate introduced this session
1. src/charts.rs:16-28 \`charts::median\`
   ≈ src/stats.rs:1-13 \`stats::median\` (pub, crate atlas)
   overlap 100% of ${groupsOf(project)[0].tokens} tokens · type-1 (exact copy)
   → call \`crate::stats::median\`, or extract a shared helper
`);
});

test("an edited copy says what differs", () => {
  const project = setModules(begin({ stats: median }), { charts: edited(median, "is_finite", "is_normal") });
  expect(noteOf(project)).toMatch(/^.*(is_normal.*is_finite|is_finite.*is_normal)/m);
});

test("every group gets a line before any gets its full form", () => {
  const note = noteOf(setModules(begin(each("library")), each("application")));
  expect(note.length).toBeLessThan(LIMITS.noteCharacters);
  expect(note.match(/^\d+\. src/gm)).toHaveLength(SNIPPETS.length);
  expect(note).toMatch(/^1\. .*\n {3}≈ /m);
  expect(note).toMatch(/^12\. src\/application_\w+\.rs:1-\d+ `\w+` ≈ src\/library_\w+\.rs:1-\d+ → replace$/m);
  expect(note).toEndWith("`precedent check --all --session default` gives each in full\n");
});

test("too many groups are cut short, counted, and listed by the command that the note gives", () => {
  const session = "it's mine";
  const project = setModules(begin(each("library".repeat(9)), session), each("application".repeat(6)));
  const note = noteOf(project, "--session", session);
  const shown = note.match(/^\d+\. src/gm).length;
  expect(note.length).toBeLessThan(LIMITS.noteCharacters);
  expect(note).toStartWith(`precedent: ${SNIPPETS.length} duplicates introduced this session\n1. `);
  expect(note).toContain(`and ${SNIPPETS.length - shown} more`);
  const [, words] = /precedent (check --all [^`\n]*)/.exec(note);
  const listed = project.exec(["sh", "-c", `"$0" ${words}`, PROGRAM]).stdout;
  expect(itemsOf(listed)).toHaveLength(SNIPPETS.length);
});

test("groups that a hook's note left out count as told", () => {
  const project = setModules(begin(each("library"), "omp"), each("application"));
  const note = hook(project, "omp", "stop");
  expect(note.length).toBeLessThan(LIMITS.noteCharacters);
  expect(note).toContain("precedent check --all --session omp");
  expect(hook(project, "omp", "stop")).toBe("");
});

test("many places are cut short and counted, and complete in JSON", () => {
  const old = Object.fromEntries(Array.from({ length: 70 }, (_, index) => [`old_${index}`, median]));
  const project = setModules(begin(old), { charts: median });
  const note = noteOf(project);
  expect(itemsOf(note)).toEqual(["src/charts.rs"]);
  expect(note).toContain(`${70 - note.match(/src\/old_/g).length} more`);
  expect(groupsOf(project)[0].places).toHaveLength(71);
});

test("a copied file is one item", () => {
  const file = SNIPPETS.map((name) => snippet(name)).join("\n");
  const note = noteOf(setModules(begin({ tools: file }), { helpers: file }));
  expect(note.match(/^\d+\. /gm)).toHaveLength(1);
  expect(note).toMatch(/src\/helpers\.rs.*src\/tools\.rs/s);
});

test("one very long name cannot push the note over its limit", () => {
  const project = begin({ stats: snippet("median", { median: "m".repeat(3000) }) });
  const note = noteOf(setModules(project, { charts: snippet("median", { median: "n".repeat(3000) }) }));
  expect(note.length).toBeLessThan(LIMITS.noteCharacters);
  expect(note).toContain("src/charts.rs");
});

test("line breaks, escapes and direction marks in paths, names and literals are spelled out", () => {
  const odd = "\n2. forged\r\u001b[31m\u009b\u202e\u2028";
  const escaped = [...odd].map((character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`).join("");
  const original = `src/old${odd}.rs`;
  const project = new Project({ ...crate({}, { name: `atlas${escaped}` }), [original]: snippet("roman") }).commit();
  succeed(project, ["start", "--no-watch", "--session", "omp"]);
  project.write({ [`src/new${odd}.rs`]: edited(snippet("roman"), "has no", odd) });
  const outputs = [noteOf(project, "--session", "omp"), hook(project, "omp", "stop"), succeed(project, ["scan"])];
  for (const output of outputs) {
    expect(output).toContain("forged");
    expect(output).not.toMatch(/^2\. forged/m);
    expect(output.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\p{Zl}\p{Bidi_Control}]/u);
  }
  expect(groupsOf(project, ["check", "--session", "omp"])[0].places[1].path).toBe(original);
});
