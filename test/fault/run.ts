// The long fault run: `bun test/fault/run.ts ROUNDS [FIRST_SEED]`, after a build.

import { LIMITS } from "../../config/limits.ts";
import { FAULTS } from "./faults.ts";
import { canPlay, faultOf, playRound } from "./round.ts";

/** A hook's deadline starts inside the process, so starting and leaving come on top. */
const HOOK_LIMIT_MS = LIMITS.hookMs + 1000;

const [rounds, firstSeed = 0] = process.argv.slice(2).map(Number);
const unplayable = Object.keys(FAULTS).filter((name) => !canPlay(name));
if (!(rounds > 0) || !Number.isInteger(firstSeed)) fail("usage: bun test/fault/run.ts ROUNDS [FIRST_SEED]");
if (unplayable.length > 0) fail(`these faults need Linux user namespaces: ${unplayable.join(", ")}`);

const totals = {};
for (let seed = firstSeed; seed < firstSeed + rounds; seed++) {
  const name = faultOf(seed);
  totals[name] ??= { rounds: 0, failed: 0, answers: 0, errors: 0, slowestHookMs: 0 };
  const total = totals[name];
  total.rounds++;
  try {
    const { answers, errors, slowestHookMs } = await playRound(seed);
    total.answers += answers;
    total.errors += errors;
    total.slowestHookMs = Math.max(total.slowestHookMs, Math.round(slowestHookMs));
    if (slowestHookMs > HOOK_LIMIT_MS) throw new Error(`a hook took ${Math.round(slowestHookMs)} ms`);
  } catch (error) {
    total.failed++;
    process.exitCode = 1;
    console.error(`seed ${seed}, ${name}: ${error.message}`);
  }
}
console.table(totals);

function fail(message) {
  console.error(message);
  process.exit(2);
}
