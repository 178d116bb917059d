// What `install` and `uninstall` must leave alone: the user's text, links and owners, and all outside the project.

import { describe, expect, test } from "bun:test";
import * as fs from "node:fs";
import { dirname, join } from "node:path";
import { extensionFile } from "../../src/harness/extension-file.ts";
import { jsonServers } from "../../src/harness/json-servers.ts";
import { settingsFile } from "../../src/harness/settings-file.ts";
import { tomlServers } from "../../src/harness/toml-servers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { sampleProject, writeFile } from "./sample.ts";

cleanUpProjects();

const read = (path) => fs.readFileSync(path, "utf8");
const OLD = { program: ["/old/precedent"], hasTool: true };
const NEW = { program: ["/new place/precedent"], hasTool: true };

describe("a hook's command", () => {
  const format = settingsFile("codex");
  const GUARD = "2>/dev/null | grep '^{' || true";
  const [old, fresh] = ["/old/precedent", "'/new place/precedent'"].map((word) => `${word} hook codex ${GUARD}`);
  const fileWith = (command) => JSON.stringify({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });
  const commandsIn = (text = "{}") => JSON.parse(text).hooks?.Stop.map((group) => group.hooks[0].command) ?? [];

  test.each([
    [old, fresh, []],
    [`'/it'\\''s; odd/pre' hook codex ${GUARD}`, fresh, []],
    [`/opt/bun '/my code/src/main.ts' hook codex ${GUARD}`, fresh, []],
    [`cargo fmt; ${old}`, `cargo fmt; ${fresh}`, ["cargo fmt; true"]],
    [`echo 'a b';${old}`, `echo 'a b';${fresh}`, ["echo 'a b';true"]],
    [`make lint && ${old}`, `make lint && ${fresh}`, ["make lint || true"]],
    [`LANG=C ${old}`, `LANG=C ${fresh}`, ["LANG=C true"]],
    [`nice ${old}`, `nice ${fresh}`, null],
    [`npx precedent hook codex ${GUARD}`, `npx precedent hook codex ${GUARD}`, null],
    [`/my\\ bin/precedent hook codex ${GUARD}`, `/my\\ bin/precedent hook codex ${GUARD}`, null],
    [`${old}\nsay '$&'`, `${fresh}\nsay '$&'`, ["true\nsay '$&'"]],
    [old.replace("codex", "codex -C api"), fresh.replace("codex", "codex -C api"), null],
    [`"$TOOLS"/precedent hook codex ${GUARD}`, `"$TOOLS"/precedent hook codex ${GUARD}`, null],
    [`~/bin/precedent hook codex ${GUARD}`, `~/bin/precedent hook codex ${GUARD}`, null],
  ])("%j keeps the user's part", (command, upgraded, left) => {
    expect(commandsIn(format.withPrecedent(fileWith(command), NEW))).toEqual([upgraded]);
    expect(commandsIn(format.withoutPrecedent(fileWith(command)))).toEqual(left ?? [command]);
  });
});

describe("the extension", () => {
  const fixture = read(join(import.meta.dir, "../../fixtures/released-state/omp-extension.txt"));
  const released = fixture.replace('["precedent"]', '["/old/precedent"]');
  const current = extensionFile.withPrecedent(undefined, OLD);

  test.each([
    ["of the first release", released],
    ["of this one", current],
    ["with a BOM and CRLF", `\uFEFF${current.replaceAll("\n", "\r\n")}`],
  ])("%s is upgraded and removed, but not once it is edited", (_name, text) => {
    expect(extensionFile.withPrecedent(text, NEW)).toBe(extensionFile.withPrecedent(undefined, NEW));
    expect(extensionFile.withoutPrecedent(text)).toBeUndefined();

    for (const edited of [`${text}// Mine.\n`, text.replace("5000", "9000"), text.replace('["/old', '["nice","/old')]) {
      expect(() => extensionFile.withPrecedent(edited, NEW)).toThrow("has been edited");
      expect(extensionFile.withoutPrecedent(edited)).toBe(edited);
    }
  });
});

describe("Codex's config.toml", () => {
  const theirs = "# Mine.\nmodel  =  \"m\" # Why.\n\n[mcp_servers.other]\ncommand = 'x'\n";

  test.each([
    theirs,
    theirs.trimEnd(),
    `${theirs}\n\n# The end.\n\n`,
    `\uFEFF${theirs.replaceAll("\n", "\r\n")}`,
    'mcp_servers.other.command = "x"\n',
    'note = """\n[mcp_servers.precedent]\ncommand = "x"\n"""\n',
  ])("%j gets one table, and is then as it was", (text) => {
    const installed = tomlServers.withPrecedent(text, OLD);
    const moved = tomlServers.withPrecedent(installed, NEW);

    expect(installed).toStartWith(text);
    expect(/[^\r]\n/.test(installed)).toBe(/[^\r]\n/.test(text));
    expect(moved).toBe(installed.replace(OLD.program[0], NEW.program[0]));
    expect(Bun.TOML.parse(moved).mcp_servers.precedent).toMatchObject({ command: NEW.program[0], args: ["mcp"] });
    expect(tomlServers.withoutPrecedent(moved)).toBe(text);
  });

  test("keeps what was written after our table, and comments inside it", () => {
    const later = "\n# Trusted.\n[projects.a]\ntrust_level = 'trusted'\n";
    const installed = tomlServers.withPrecedent(theirs, OLD);
    expect(tomlServers.withoutPrecedent(installed + later)).toBe(theirs + later);
    expect(tomlServers.withoutPrecedent(tomlServers.withPrecedent(undefined, OLD) + later)).toBe(later.trimStart());

    const commented = installed.replace("args", "# One.\nargs").replace(/\n$/, " # Two.\n");
    expect(tomlServers.withoutPrecedent(commented)).toBe(`${theirs}\n# One.\n# Two.\n`);
  });

  test.each([
    ["model = m\n", "line 1 is not valid TOML"],
    ['mcp_servers = { other = { command = "x" } }\n', "can take no more entries"],
  ])("%j is refused", (text, cause) => {
    expect(() => tomlServers.withPrecedent(text, OLD)).toThrow(cause);
  });
});

describe.each([
  ["JSON", jsonServers, (text) => text.replace('"type"', '"env": { "A": "b" }, "type"')],
  ["TOML", tomlServers, (text) => `${text}[mcp_servers.precedent.env]\nA = "b"\n`],
])("a server's entry in %s", (_name, format, extend) => {
  const ours = format.withPrecedent(undefined, OLD);

  test("follows the program, but is not removed with the user's settings in it", () => {
    expect(format.withoutPrecedent(ours)).toBeUndefined();
    expect(format.withPrecedent(extend(ours), NEW)).toBe(extend(format.withPrecedent(undefined, NEW)));
    expect(format.withoutPrecedent(extend(ours))).toBe(extend(ours));
  });

  test("is left alone with the user's arguments, and refused if it is another program's", () => {
    const rewritten = ours.replace('"mcp"', '"mcp", "-C", "api"');
    expect([format.withPrecedent(rewritten, NEW), format.withoutPrecedent(rewritten)]).toEqual([rewritten, rewritten]);

    const foreign = ours.replace('"mcp"', '"serve"');
    expect(() => format.withPrecedent(foreign, NEW)).toThrow("another MCP server");
    expect([format.withoutPrecedent(foreign), format.partsIn(foreign)]).toEqual([foreign, []]);
  });
});

test.each([
  ["omp", ".omp/agent/extensions/precedent.ts"],
  ["claude-code", ".claude.json"],
  ["codex", ".codex/config.toml"],
])("%s gets the tool unless --no-find is given, which also takes it out", (harness, file) => {
  const project = new Project();
  const tool = () => /^find tool: (.*)/m.exec(project.run(["status"]).stdout)[1];
  const files = () =>
    [...new Bun.Glob("**").scanSync({ cwd: project.home, dot: true })]
      .sort()
      .map((path) => read(join(project.home, path)));
  const before = files();

  project.run(["install", harness, "--no-find"]);
  const hooksOnly = files();
  expect(tool()).toBe("none");
  project.run(["install", harness]);
  expect(tool()).toBe(`${harness} (user): ${join(project.home, file)}`);
  project.run(["install", harness, "--no-find"]);
  expect(files()).toEqual(hooksOnly);
  project.run(["install", harness]);
  project.run(["uninstall", harness]);
  expect(files()).toEqual(before);
});

test("if one file cannot take its part, none is changed", () => {
  const project = new Project();
  writeFile(join(project.home, ".claude.json"), "{ broken");

  expect(project.run(["install", "claude-code"]).code).toBe(2);
  expect(fs.existsSync(join(project.home, ".claude"))).toBe(false);
  expect(project.run(["install", "claude-code", "--no-find"]).code).toBe(0);
});

test("uninstall names a file in which it had to leave Precedent", () => {
  const project = new Project();
  project.run(["install", "omp"]);
  const path = join(project.home, ".omp/agent/extensions/precedent.ts");
  fs.appendFileSync(path, "// Mine.\n");

  expect(project.run(["uninstall", "omp"]).stdout).toStartWith(`${path} still runs Precedent`);
  expect(read(path)).toEndWith("// Mine.\n");
});

test.each([
  ["claude-code", ".claude/settings.json", '{ "env": { "KEY": "é😀" }, "hooks": { "Stop": [] }, "permissions": {} }'],
  ["claude-code", ".claude.json", '{\n  "mcpServers": {}\n}\n'],
  ["codex", ".codex/hooks.json", "{}"],
  ["codex", ".codex/config.toml", ""],
])("uninstalling %s leaves what was empty in %s", (harness, name, text) => {
  const project = new Project();
  const path = writeFile(join(project.home, name), text);
  for (const command of ["install", "install", "uninstall"]) expect(project.run([command, harness]).code).toBe(0);
  expect(read(path)).toBe(text);
  fs.rmSync(path);
  for (const command of ["install", "uninstall"]) project.run([command, harness]);
  expect(fs.existsSync(path)).toBe(false);
});

test("a hard link stays one file, and a new file for secrets is private", () => {
  const project = new Project();
  const path = writeFile(join(project.home, ".claude/settings.json"), "{}\n");
  const twin = join(project.base, "twin.json");
  fs.linkSync(path, twin);

  project.run(["install", "claude-code"]);
  expect(JSON.parse(read(twin)).permissions).toEqual({ allow: ["mcp__precedent__find"] });
  expect(fs.statSync(join(project.home, ".claude.json")).mode & 0o777).toBe(0o600);
  project.run(["uninstall", "claude-code"]);
  expect([read(twin), fs.statSync(path).nlink]).toEqual(["{}\n", 2]);
});

test.if(process.getuid() === 0)("under root, a user's files stay theirs, and so are the new ones", () => {
  const project = new Project();
  const kept = writeFile(join(project.home, ".claude.json"), "{}");
  fs.chownSync(kept, 1234, 77);
  fs.chownSync(project.home, 1234, 1234);
  project.run(["install", "claude-code"]);

  const stats = [".claude.json", ".claude", ".claude/settings.json"].map((path) =>
    fs.statSync(join(project.home, path)),
  );
  expect(stats.map(({ uid, gid }) => `${uid}:${gid}`)).toEqual(["1234:77", "1234:1234", "1234:1234"]);
});

test.each([
  ["claude-code", ".claude/settings.json", ".claude/settings.json"],
  ["claude-code", ".mcp.json", ".claude.json"],
  ["codex", ".codex", ".codex"],
  ["omp", ".omp", ".omp/agent"],
])("%s --project does not follow a link at %s out of the project", (harness, link, target) => {
  const project = sampleProject();
  project.run(["install", harness]);
  const status = project.run(["status"]).stdout.match(/^.*\(user\).*$/gm);
  fs.mkdirSync(dirname(join(project.root, link)), { recursive: true });
  fs.symlinkSync(join(project.home, target), join(project.root, link));
  project.commit();

  expect(project.run(["install", harness, "--project"])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("out of the project"),
  });
  expect(project.run(["uninstall", harness, "--project"]).stdout).toContain("out of the project");
  expect(project.run(["status"]).stdout.match(/^.*\(user\).*$/gm)).toEqual(status);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("--project follows a link that stays inside, and makes nothing behind one that leads nowhere", () => {
  const project = sampleProject().write({ "agents/keep": "" });
  fs.symlinkSync("agents", join(project.root, ".claude"));
  fs.symlinkSync(join(project.base, "missing"), join(project.root, ".codex"));

  expect(project.run(["install", "claude-code", "--project"]).code).toBe(0);
  expect(project.read("agents/settings.json")).toContain("precedent hook");
  expect(project.run(["install", "codex", "--project"]).stderr).toContain("a link to a missing file");
  expect(fs.existsSync(join(project.base, "missing"))).toBe(false);
});

test.each([
  ["kill -KILL $$", "was killed by SIGKILL"],
  ["exit 2", "exited with 2"],
  ["echo hello", "did not answer as Precedent does"],
])("install says so when the program that it names does `%s`", (script, cause) => {
  const project = sampleProject();
  const program = writeFile(join(project.base, "bin/precedent"), `#!/bin/sh\n${script}\n`, 0o755);
  const { code, stderr } = project.run(["install", "codex", "--project"], { env: { PATH: dirname(program) } });

  expect(code).toBe(2);
  expect(stderr).toContain(cause);
  expect(stderr).toContain(program);
});
