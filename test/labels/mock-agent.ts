// Plays an agent for `precedent label`. Usage: mock-agent.ts LOG BEHAVIOUR…, one for each call; the last one repeats.

import { appendFileSync, existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const [log, ...behaviours] = process.argv.slice(2);
const calls = existsSync(log) ? Bun.JSONL.parse(readFileSync(log)).length : 0;
const ids = [...(await Bun.stdin.text()).matchAll(/^\{"id":.*/gm)].map(([line]) => JSON.parse(line).id);
const files = readdirSync(".", { recursive: true }).sort();
const { PRECEDENT_DISABLE, GIT_DIR } = process.env;
appendFileSync(
  log,
  `${JSON.stringify({ ids, files, folder: process.cwd(), pid: process.pid, PRECEDENT_DISABLE, GIT_DIR })}\n`,
);

const answers = ids.map((pair) => ({ pair, label: "actionable", reason: 'both are `if x { "y" }`' }));
const print = (some) => console.log(some.map((answer) => JSON.stringify(answer)).join("\n"));

await {
  good: () => print(answers),
  chatty: () =>
    console.log(`Here { is my "verdict:\n\`\`\`json\n${JSON.stringify({ answers }, null, 2)}\n\`\`\`\nDone.`),
  sloppy: () => print([{ ...answers[0], label: "maybe" }, { ...answers[0], pair: "made-up" }, ...answers.slice(1)]),
  meddling: () => {
    writeFileSync("src/lib.rs", "ruined");
    print(answers);
  },
  failing: () => {
    console.error("rate limit reached");
    process.exit(3);
  },
  hanging: () => Bun.sleep(60_000),
}[behaviours[calls] ?? behaviours.at(-1)]();
