// Two seeded rounds of each fault. run.ts plays as many as it is asked to.

import { expect, test } from "bun:test";
import { cleanUpProjects } from "../support/project.ts";
import { FAULTS } from "./faults.ts";
import { canPlay, faultOf, playRound } from "./round.ts";

cleanUpProjects();

for (let seed = 0; seed < 2 * Object.keys(FAULTS).length; seed++) {
  test.if(canPlay(faultOf(seed)))(`${faultOf(seed)}, seed ${seed}`, async () => {
    expect((await playRound(seed)).answers).toBeGreaterThan(3);
  });
}
