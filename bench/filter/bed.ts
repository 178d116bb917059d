// The compiled program with a state folder and a crate of its own, as the filter's benchmarks drive it.

import { writeFileSync } from "node:fs";
import { loadavg } from "node:os";
import { join } from "node:path";
import { installedModel } from "../../src/filter/installed.ts";
import { keyOf, PROMPT, pairText } from "../../src/filter/prompt.ts";
import { cachedScores, scorerFolder } from "../../src/filter/scores.ts";
import { type Pair, PairSchema, parseRecords, toLines } from "../../src/labels/records.ts";
import { figure } from "../markdown.ts";
import { type Finished, run } from "../process.ts";
import { filesOfCrates } from "../speed/crates.ts";

export class Bed {
  readonly project: string;

  constructor(
    readonly program: string,
    readonly scratch: string,
  ) {
    this.project = join(scratch, "project");
    process.env.PRECEDENT_HOME = join(scratch, "state");
  }

  async unpack(crate: string): Promise<void> {
    for (const [path, text] of filesOfCrates([crate])) await Bun.write(join(this.project, path), text);
    run(["git", "init", "-q"], { cwd: this.project });
  }

  precedent(...args: string[]): Finished {
    return run([this.program, ...args], { cwd: this.project, codes: [0, 1] });
  }

  sample(count: number): Pair[] {
    return parseRecords(this.precedent("sample", "-n", String(count)).stdout, "sample", PairSchema);
  }

  /** Has the pairs scored as a user would, through `calibrate`. All count as worth showing. */
  calibrate(pairs: Pair[]): Finished {
    const [pairsFile, labelsFile] = [join(this.scratch, "pairs.jsonl"), join(this.scratch, "labels.jsonl")];
    writeFileSync(pairsFile, toLines(pairs));
    writeFileSync(
      labelsFile,
      toLines(pairs.map(({ id, group }) => ({ pair: id, group, run: "a", label: "actionable" }))),
    );
    return this.precedent("calibrate", pairsFile, labelsFile);
  }

  scoreOf(pair: Pair): number {
    return cachedScores(scorerFolder(installedModel())).get(keyOf(pairText(pair.places))) as number;
  }
}

export function messageFor(pair: Pair): string {
  return `${PROMPT.instruction}\n\n${pairText(pair.places)}${PROMPT.question}`;
}

export function load(): string {
  return figure(loadavg()[0], 1);
}
