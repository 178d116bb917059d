// The faults. Each plays one session on a trial, which judges every answer.

import assert from "node:assert/strict";
import { mkdirSync, renameSync, rmSync, statfsSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { filesIn } from "../support/state.ts";
import { SESSION } from "./trial.ts";

/** Some time within the life of a command, on a quick machine as on a slow one. */
const moment = (trial) => Bun.sleep((trial.random.below(100) / 100) * trial.lastRunMs);

/**
 * `confine` is a shell command. The round then runs in user and mount namespaces of its own, after that command,
 * so that neither the limits nor the disks of the machine are touched.
 */
export const FAULTS = {
  "watcher killed": { play: killWatcher },
  "command killed": { play: killCommand },
  "state truncated": { play: truncateState },
  "disk full": { play: fillDisk, confine: "true" },
  "eight checks at once": { play: checkTogether },
  "files changing": { play: changeFiles },
  "watch limits exhausted": {
    play: watchNothing,
    confine: "echo 0 > /proc/sys/user/max_inotify_watches && echo 0 > /proc/sys/user/max_inotify_instances",
  },
};

async function killWatcher(trial) {
  await trial.start(SESSION, { watch: true });
  // Either it is still starting, or it serves.
  await Bun.sleep(trial.random.below(3) * trial.lastRunMs);
  trial.work();
  const killed = moment(trial).then(() => trial.killWatchers());
  await Promise.all([trial.check(), trial.hook("stop"), killed]);
  await trial.check();
}

async function killCommand(trial) {
  await trial.start();
  trial.work();
  trial.sessions.add("other");
  const { args, input } = trial.random.pick([
    { args: ["start", "--session", "other"] },
    { args: ["check", "--session", SESSION] },
    { args: ["scan"] },
    trial.hookCall("start"),
    trial.hookCall("stop"),
    trial.hookCall("end"),
  ]);
  const child = trial.spawn(args, input);
  await Promise.race([moment(trial), child.exited]);
  child.kill("SIGKILL");
  await child.exited;
  await trial.check({ session: "other", quiet: true, mayFail: true });
  await trial.hook("start");
  await trial.check();
  await trial.hook("stop");
  await trial.expectRecovery();
}

async function truncateState(trial) {
  await trial.start();
  trial.work();
  if (trial.random.below(2)) await trial.check();
  const files = filesIn(trial.project.state);
  const chosen = trial.random.pick(files);
  for (const file of files.filter((each) => each === chosen || trial.random.below(3) === 0)) {
    // The watcher may have replaced its temporary file since the listing.
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    if (size) truncateSync(file, trial.random.below(size));
  }
  if (trial.random.below(2)) trial.killWatchers();
  await trial.check({ mayFail: true });
  await trial.hook("stop");
  await trial.expectRecovery();
}

async function fillDisk(trial) {
  const { project, random } = trial;
  mkdirSync(project.state);
  assert.equal(project.exec(["mount", "-t", "tmpfs", "-o", "size=2m,mode=700", "tmpfs", project.state]).code, 0);
  const ballast = join(project.state, "ballast");
  const fill = () => {
    project.exec(["dd", "if=/dev/zero", `of=${ballast}`, "bs=64k"]);
    assert(statfsSync(project.state).bavail < 64, "the disk did not fill");
    truncateSync(ballast, statSync(ballast).size - 4096 * random.pick([0, 0, 1, 2, 4, 8]));
  };
  try {
    const isFullAtStart = random.below(2) === 0;
    if (isFullAtStart) fill();
    const started = await trial.start(SESSION, { mayFail: isFullAtStart });
    if (!isFullAtStart) fill();
    trial.work();
    await trial.check({ mayFail: true });
    const told = [await trial.hook("stop"), await trial.hook("stop")];
    assert(!(told[0] && told[1]), "a note that cannot be remembered would trap the agent");
    rmSync(ballast);
    if (started) {
      await trial.check();
      await trial.expectToldOnce(told.includes(true));
    }
    await trial.expectRecovery();
    await trial.expectNothingLeft();
  } finally {
    project.exec(["umount", "--lazy", project.state]);
  }
}

async function checkTogether(trial) {
  await trial.start();
  trial.work();
  const [wasTold] = await Promise.all([trial.hook("stop"), ...Array.from({ length: 8 }, () => trial.check())]);
  await trial.expectToldOnce(wasTold);
}

/** Each change leaves the right answer as it was, so every answer in between can be judged. */
async function changeFiles(trial) {
  const { project, random, codebase } = trial;
  await trial.start();
  trial.work();
  let isChanging = true;
  const changing = (async () => {
    for (let step = 0; isChanging; step++) {
      const [path, text] = random.pick(Object.entries(codebase.written).filter(([each]) => each.endsWith(".rs")));
      writeFileSync(join(project.base, "saving"), text + "// saved again\n".repeat(random.below(9)));
      renameSync(join(project.base, "saving"), join(project.root, path));
      project.write(step % 2 ? { "src/scratch": null } : { [`src/scratch/${step}/draft.rs`]: "fn draft(" });
      await Bun.sleep(random.below(4));
    }
  })();
  try {
    await trial.check();
    await trial.expectToldOnce();
  } finally {
    isChanging = false;
    await changing;
  }
  codebase.refactor();
  codebase.save();
  await trial.check();
}

async function watchNothing(trial) {
  await trial.start(SESSION, { watch: true });
  await trial.check();
  await moment(trial);
  trial.work();
  await trial.check();
  await trial.expectToldOnce();
}
