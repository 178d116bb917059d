// One seeded round of the fault run. The seed picks the fault, the project and the moments.

import { FAULTS } from "./faults.ts";
import { Trial } from "./trial.ts";

const NAMES = Object.keys(FAULTS);
const UNSHARE = ["unshare", "--user", "--map-root-user", "--mount", "sh", "-c"];

export function faultOf(seed) {
  return NAMES[seed % NAMES.length];
}

/** False where this machine gives no namespaces to confine the fault to. */
export function canPlay(name) {
  const { confine } = FAULTS[name];
  return !confine || (Bun.which("unshare") !== null && Bun.spawnSync([...UNSHARE, confine]).success);
}

/** Returns the trial's tally, and throws at the first wrong answer. */
export async function playRound(seed) {
  const { confine } = FAULTS[faultOf(seed)];
  if (!confine) return playHere(seed);
  const command = [...UNSHARE, `${confine} && exec "$@"`, "confined", process.execPath, import.meta.path, String(seed)];
  const child = Bun.spawn(command, { stderr: "pipe" });
  const [code, stdout, stderr] = await Promise.all([child.exited, child.stdout.text(), child.stderr.text()]);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

async function playHere(seed) {
  const trial = new Trial(seed);
  try {
    await FAULTS[faultOf(seed)].play(trial);
    await trial.expectNothingLeft();
    return trial.tally;
  } finally {
    trial.remove();
  }
}

// How a confined round is entered. To repeat a round, use run.ts.
if (import.meta.main) console.log(JSON.stringify(await playHere(Number(process.argv[2]))));
