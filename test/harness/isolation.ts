// Running a real harness in a network namespace of its own, where all that it can reach is the mock model.
// Run as a script, this is the inside: it relays a loopback port to the mock's Unix socket while the harness runs.

import { connect, createServer } from "node:net";

const PORT = 8787;
export const MODEL_URL = `http://127.0.0.1:${PORT}`;

const UNSHARE = ["unshare", "--net", ...(process.getuid() === 0 ? [] : ["--map-root-user"])];

/** False on macOS, and where user namespaces are off. CI must not skip these tests, so there they fail instead. */
export function canIsolate() {
  return Boolean(process.env.CI) || (Bun.which("unshare") !== null && Bun.spawnSync([...UNSHARE, "true"]).success);
}

export function isolated(socket, command) {
  const inside = [process.execPath, import.meta.path, socket, ...command];
  return [...UNSHARE, "sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh", ...inside];
}

if (import.meta.main) {
  const [socket, ...command] = process.argv.slice(2);
  const relay = createServer((client) => {
    const model = connect(socket);
    client.pipe(model).pipe(client);
    client.on("error", () => model.destroy());
    model.on("error", () => client.destroy());
  });
  await new Promise((listening) => relay.listen(PORT, "127.0.0.1", listening));
  const harness = Bun.spawn(command, { stdio: ["inherit", "inherit", "inherit"] });
  process.on("SIGTERM", () => harness.kill());
  process.exit(await harness.exited);
}
