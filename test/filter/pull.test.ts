// `model pull`, from a local server and from files.

import { afterEach, expect, setDefaultTimeout, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { succeed } from "../support/answers.ts";
import { eventually } from "../support/processes.ts";
import { cleanUpProjects, PROGRAM, Project } from "../support/project.ts";
import { writeModel } from "./gguf.ts";
import { installModel } from "./support.ts";

cleanUpProjects();
setDefaultTimeout(120_000);

const servers = [];
afterEach(() => {
  for (const server of servers.splice(0)) server.close().closeAllConnections();
});

/** `answers` handle the requests in turn. */
async function hub(...answers) {
  const project = new Project();
  writeModel(join(project.base, "source.gguf"));
  const bytes = readFileSync(join(project.base, "source.gguf"));
  const sha256 = Bun.SHA256.hash(bytes, "hex");
  const ranges = [];
  const server = createServer((request, response) => {
    const from = Number(request.headers.range?.match(/\d+/)[0] ?? 0);
    answers[ranges.push(from) - 1]({ response, bytes, from, project });
  });
  servers.push(server);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const pull = async (checksum = ["--sha256", sha256]) => {
    const url = `http://127.0.0.1:${server.address().port}/tiny.gguf`;
    const child = Bun.spawn([PROGRAM, "model", "pull", "--url", url, ...checksum], {
      env: project.env,
      stderr: "pipe",
    });
    return { code: await child.exited, said: (await child.stdout.text()) + (await child.stderr.text()) };
  };
  return { project, pull, ranges, sha256 };
}

const PART = 100_000;
const whole = ({ response, bytes }) => response.end(bytes);
const rest = ({ response, bytes, from }) => response.writeHead(206).end(bytes.subarray(from));
const refusal = ({ response }) => response.writeHead(403).end("no");
async function breakOff({ response, bytes, project }) {
  response.writeHead(200, { "Content-Length": bytes.length }).write(bytes.subarray(0, PART));
  const parts = () => [...new Bun.Glob("**/*.part").scanSync({ cwd: project.state, absolute: true })];
  await eventually("the first part is saved", () => parts().some((path) => Bun.file(path).size === PART));
  response.socket.destroy();
}

const failure = (cause) => ({ code: 2, said: expect.stringContaining(cause) });

test("a download that breaks off installs nothing, and resumes where it stopped", async () => {
  const { project, pull, ranges, sha256 } = await hub(breakOff, refusal, rest);
  expect(await pull()).toEqual(failure("again to resume"));
  expect(await pull()).toEqual(failure("HTTP 403"));
  expect(succeed(project, ["model", "status"])).toContain("no model is installed");
  expect(await pull()).toEqual({ code: 0, said: expect.stringContaining(sha256) });
  expect((await pull()).code).toBe(0);
  expect(ranges).toEqual([0, PART, PART]);

  succeed(project, ["model", "remove"]);
  expect([...new Bun.Glob("**/*.gguf*").scanSync(project.state)]).toEqual([]);
});

test("a server that ignores the range is read from the start", async () => {
  const { pull } = await hub(breakOff, whole);
  expect((await pull()).code).toBe(2);
  expect((await pull()).code).toBe(0);
});

test("a download with the wrong checksum is thrown away; without --sha256 it must be the default model", async () => {
  const { pull, ranges } = await hub(({ response }) => response.end("<html>Sign in</html>"), whole, whole);
  expect(await pull()).toEqual(failure("SHA-256"));
  expect(await pull([])).toEqual(failure("not 00fe7986"));
  expect((await pull()).code).toBe(0);
  expect(ranges).toEqual([0, 0, 0]);
});

test("with a GPU asked for, the model scores whether or not the machine has one", () => {
  const project = new Project();
  writeModel(join(project.root, "m.gguf"));
  const said = succeed(project, ["model", "pull", "--file", "m.gguf"], { env: { PRECEDENT_GPU: "1" } });
  expect(said).toMatch(/^scores +2 cached/m);
});

test("a file that cannot score is refused by cause, and the model before it stays", () => {
  const project = new Project();
  const good = installModel(project);
  const path = join(project.base, "other.gguf");
  const pull = (...more) => {
    const { code, stderr } = project.run(["model", "pull", "--file", path, ...more]);
    return { code, said: stderr };
  };
  expect(pull()).toEqual(failure("is not a file"));
  writeFileSync(path, "version https://git-lfs.example.invalid/spec/v1\n");
  expect(pull()).toEqual(failure("not a GGUF"));
  writeFileSync(path, readFileSync(good).subarray(0, PART));
  expect(pull()).toEqual(failure("truncated"));
  expect(pull("--sha256", "0".repeat(64))).toEqual(failure("SHA-256"));
  writeModel(path, { template: null });
  expect(pull()).toEqual(failure("no chat template"));
  expect(succeed(project, ["model", "status"])).toContain(good);
});
