// `install` and `uninstall`, through the compiled program.

import { describe, expect, test } from "bun:test";
import {
  chmodSync,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { COPY, HEADLINE, sampleProject, writeFile } from "./sample.ts";

cleanUpProjects();

const read = (path) => readFileSync(path, "utf8");
const settingsOf = (project) => join(project.home, ".claude/settings.json");
const commandFor = (path, event) => JSON.parse(read(path)).hooks[event].at(-1).hooks[0].command;

describe.each([
  ["omp", ".omp/agent/extensions/precedent.ts", ".omp/extensions/precedent.ts", "PI_CODING_AGENT_DIR"],
  ["claude-code", ".claude/settings.json", ".claude/settings.json", "CLAUDE_CONFIG_DIR"],
  ["codex", ".codex/hooks.json", ".codex/hooks.json", "CODEX_HOME"],
])("%s", (harness, userFile, projectFile, variable) => {
  test("installs once, says where, shows in status, and leaves again", () => {
    const project = sampleProject();
    const path = join(project.home, userFile);

    expect(project.run(["install", harness]).stdout).toStartWith(`Created ${path} to run ${PROGRAM}\n`);
    const installed = read(path);
    expect(project.run(["install", harness]).stdout).toMatch(/^(Precedent is already installed in .*\n)+$/);
    expect(read(path)).toBe(installed);
    expect(project.run(["status"]).stdout).toContain(path);
    expect(project.git("status", "--porcelain")).toBe("");

    expect(project.run(["uninstall", harness]).stdout).toStartWith(`Removed ${path}\n`);
    expect(project.run(["uninstall", harness])).toMatchObject({ code: 0, stdout: expect.stringContaining("not inst") });
    expect(project.run(["status"]).stdout).not.toContain(path);
  });

  test("--project writes at the root, and names no path of this machine", () => {
    const project = sampleProject();
    const { stdout } = project.run(["install", harness, "--project", "-C", "src"], { env: { PATH: "/usr/bin:/bin" } });

    expect(stdout).toContain("not on your PATH");
    expect(project.read(projectFile)).not.toContain(dirname(PROGRAM));
    expect(existsSync(join(project.home, userFile))).toBe(false);
    project.run(["uninstall", harness, "--project"]);
    expect(project.git("status", "--porcelain")).toBe("");
  });

  test(`follows ${variable}`, () => {
    const project = new Project();
    const env = { [variable]: join(project.base, "elsewhere") };
    expect(project.run(["install", harness], { env }).stdout).toStartWith(`Created ${env[variable]}/`);
  });
});

test("follows oh-my-pi's profile", () => {
  const project = new Project();
  project.run(["install", "omp"], { env: { OMP_PROFILE: "work", PI_CODING_AGENT_DIR: project.root } });
  expect(existsSync(join(project.home, ".omp/profiles/work/agent/extensions/precedent.ts"))).toBe(true);
});

test("an unknown harness is refused with the list", () => {
  const { code, stderr } = new Project().run(["install", "claude"]);
  expect(code).toBe(2);
  expect(stderr).toContain("omp, claude-code, codex");
});

test("someone else's extension of the same name is neither replaced nor removed", () => {
  const project = new Project();
  const path = writeFile(join(project.home, ".omp/agent/extensions/precedent.ts"), "// mine\n");

  expect(project.run(["install", "omp"]).code).toBe(2);
  project.run(["uninstall", "omp"]);
  expect(read(path)).toBe("// mine\n");
});

describe("the user's settings", () => {
  const theirs = { matcher: "*", hooks: [{ type: "command", command: "make lint && precedent hook claude-code" }] };
  const settings = { env: { NAME: "Zoë 日本" }, hooks: { Stop: [theirs], PreToolUse: [theirs] }, model: "x" };

  test.each([
    ["tabs", `${JSON.stringify(settings, null, "\t")}\n`],
    ["a BOM and CRLF", `\uFEFF${JSON.stringify(settings, null, 4).replaceAll("\n", "\r\n")}`],
    ["one line", JSON.stringify(settings)],
    ["hand formatting", '{\n  "big": 12345678901234567890,\n\n  "allow" : ["a",  "\\u00e9"]\n}\n\n'],
    ["a repeated key", '{\n  "hooks": {"Stop": 1},\n  "hooks": {"Other": []}\n}'],
  ])("with %s are kept to the byte", (_name, text) => {
    const project = new Project();
    const path = writeFile(settingsOf(project), text);
    project.run(["install", "claude-code"]);

    const [before, after] = [text, read(path)].map((json) => JSON.parse(json.trim()));
    expect(after.hooks.Stop.slice(0, -1)).toEqual(before.hooks?.Stop ?? []);
    expect(after.hooks.Stop.at(-1).hooks[0].command).toStartWith(PROGRAM);
    expect(/[^\r]\n/.test(read(path))).toBe(/[^\r]\n/.test(text));
    project.run(["uninstall", "claude-code"]);
    expect(read(path)).toBe(text);
  });

  test.each([2, 4, "\t"])("indented by %j get entries indented the same", (indent) => {
    const project = new Project();
    const path = writeFile(settingsOf(project), JSON.stringify(settings, null, indent));
    project.run(["install", "claude-code"]);

    expect(read(path)).toContain("SessionEnd");
    expect(read(path)).toBe(JSON.stringify(JSON.parse(read(path)), null, indent));
  });

  test("keep a hook that was put in a group with ours", () => {
    const project = new Project();
    const ours = { type: "command", command: "precedent hook claude-code" };
    const path = writeFile(
      settingsOf(project),
      JSON.stringify({ hooks: { Stop: [{ hooks: [ours, ...theirs.hooks] }] } }),
    );
    project.run(["install", "claude-code"]);
    expect(JSON.parse(read(path)).hooks.Stop).toHaveLength(1);

    project.run(["uninstall", "claude-code"]);
    expect(JSON.parse(read(path))).toEqual({ hooks: { Stop: [{ hooks: theirs.hooks }] } });
  });

  test.each([
    ['{\n  "a": 1,\n}', "line 3 is not valid JSON"],
    ['// why\n{"a": 1}', "line 1 is not valid JSON"],
    ["[]", "its top level is not an object"],
    ['{"hooks": null}', '"hooks" is not an object'],
    ['{"hooks": {"SessionEnd": {}}}', '"hooks.SessionEnd" is not an array'],
    [Buffer.from('{"a": "é"}', "latin1"), "not UTF-8"],
  ])("are refused, untouched, when they hold %j", (text, cause) => {
    const project = new Project();
    const path = writeFile(settingsOf(project), text);
    const { code, stderr } = project.run(["install", "claude-code"]);

    expect(code).toBe(2);
    expect(stderr.trimEnd().split("\n")).toEqual([expect.stringContaining(cause)]);
    expect(stderr).toContain(path);
    expect(readFileSync(path)).toEqual(Buffer.from(text));
  });

  test("stay a link into the dotfiles, with their mode", () => {
    const project = new Project();
    const target = writeFile(join(project.base, "dotfiles/claude.json"), "");
    chmodSync(target, 0o662);
    const path = settingsOf(project);
    mkdirSync(dirname(path));
    symlinkSync("../../dotfiles/claude.json", path);

    project.run(["install", "claude-code"]);
    expect(commandFor(target, "Stop")).toStartWith(PROGRAM);
    project.run(["uninstall", "claude-code"]);
    expect([read(path), statSync(target).mode & 0o777]).toEqual(["", 0o662]);

    rmSync(target);
    expect(project.run(["install", "claude-code"]).stderr).toContain("a link to a missing file");
    expect(lstatSync(path).isSymbolicLink()).toBe(true);
  });
});

test("a program that moves to an odd path is followed there, and runs", () => {
  const project = sampleProject();
  const program = join(project.base, `it's "$& $(odd)" é`, "precedent");
  mkdirSync(dirname(program));
  copyFileSync(PROGRAM, program);
  for (const harness of ["claude-code", "omp"]) {
    project.run(["install", harness]);
    expect(project.exec([program, "install", harness]).stdout).toStartWith("Updated ");
  }
  const fire = (event) => {
    const input = JSON.stringify({ hook_event_name: event, session_id: "s", cwd: project.root });
    return project.exec(["sh", "-c", commandFor(settingsOf(project), event)], { input });
  };

  fire("SessionStart");
  project.write({ [COPY.path]: COPY.content });
  expect(fire("Stop").stdout).toContain(HEADLINE);
  expect(JSON.parse(read(settingsOf(project))).hooks.Stop).toHaveLength(1);
  expect(read(join(project.home, ".omp/agent/extensions/precedent.ts"))).toContain(JSON.stringify([program]));
});

test("a link on the PATH is recorded in place of its target", () => {
  const project = new Project();
  const link = join(project.base, "precedent");
  symlinkSync(PROGRAM, link);
  expect(project.run(["install", "codex"], { env: { PATH: project.base } }).stdout).toContain(`to run ${link}\n`);
});
