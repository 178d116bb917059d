// Whose code a commit brings. Every commit here has the same author: only the way that it arrived can tell.

import { rmSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { cleanUpProjects, Project } from "../support/project.ts";
import { move, QUIET, scenarios } from "../support/scenario.ts";
import { crate, snippet } from "../support/snippets.ts";

cleanUpProjects();

const median = snippet("median");
const roman = snippet("roman");
const colour = snippet("parse_colour");
const modules = { stats: median, covers: roman };
const COPY = ["charts:median ~ stats:median"];

const git =
  (...args) =>
  (project) =>
    project.git(...args);
const write = (name, text) => (project) => project.write({ [`src/${name}.rs`]: text });
const commit = (name, text) => (project) => write(name, text)(project).commit(`Write ${name}`);
const all =
  (...changes) =>
  (project) => {
    for (const change of changes) change(project);
  };

function publish(project) {
  project.git("init", "-q", "--bare", "../origin.git");
  project.git("remote", "add", "origin", "../origin.git");
  project.git("push", "-q", "-u", "origin", "main");
}

/** Makes the change in another clone, and pushes it. */
const elsewhere = (change) => (project) => {
  const clone = new Project();
  clone.git("clone", "-q", join(project.base, "origin.git"), ".");
  change(clone);
  clone.commit("Work elsewhere").git("push", "-q");
};

/** Makes the change on a branch, and comes back. */
const onBranch = (change) => all(git("switch", "-q", "-c", "side"), change, git("switch", "-q", "main"));

/** Runs a git command that must stop at a conflict. */
const conflict =
  (...args) =>
  (project) => {
    if (!project.exec(["git", ...args]).stdout.includes("CONFLICT")) throw new Error("expected a conflict");
  };

/** Folds what is uncommitted into the last commit, by an interactive rebase. */
const FIX_UP = all(
  git("add", "-A"),
  git("commit", "-q", "--fixup", "HEAD"),
  git("rebase", "-q", "-i", "--autosquash", "HEAD~2"),
);

const CONFLICTING = all(
  onBranch(all(write("version", "pub const VERSION: u8 = 2;\n"), commit("clocks", roman))),
  commit("version", "pub const VERSION: u8 = 3;\n"),
);

scenarios(
  {
    "touching, stashing, staging and committing old duplicates": {
      modules: { ...modules, charts: median },
      prepare: write("alerts", median),
      steps: [
        [(project) => utimesSync(join(project.root, "src/charts.rs"), new Date(), new Date()), QUIET],
        [git("stash", "-q", "-u"), QUIET],
        [git("stash", "pop", "-q"), QUIET],
        [git("add", "-A"), QUIET],
        [git("commit", "-q", "-m", "Keep"), QUIET],
      ],
    },
    "the session's copy, stashed and restored": {
      modules,
      steps: [
        [all(write("charts", median), git("stash", "-q", "-u")), QUIET],
        [git("stash", "pop", "-q"), COPY],
      ],
    },
    "the session's copy, committed, amended, rebased and pushed": {
      modules,
      prepare: publish,
      steps: [
        [commit("charts", median), COPY],
        [git("commit", "-q", "--amend", "-m", "Reworded"), COPY],
        [all(elsewhere(write("clocks", roman)), git("pull", "-q", "--rebase")), COPY],
        [all(git("push", "-q"), git("fetch", "-q")), COPY],
      ],
    },
    "the session's copy, pushed and then built on elsewhere": {
      modules,
      prepare: publish,
      steps: [
        [all(commit("charts", median), git("push", "-q"), elsewhere(write("clocks", roman)), git("pull", "-q")), COPY],
        [all(elsewhere(write("charts", `// Reviewed.\n${median}${colour}`)), git("pull", "-q")), COPY],
      ],
    },
    "the session's copy, on its own branch and then merged or squashed": {
      modules,
      steps: [
        [onBranch(commit("charts", median)), QUIET],
        [git("merge", "-q", "side"), COPY],
        [all(git("reset", "-q", "--hard", "HEAD~"), git("merge", "-q", "--squash", "side")), COPY],
        [git("commit", "-q", "-m", "Squashed"), COPY],
      ],
    },
    "the session's copy, reverted and brought back": {
      modules,
      steps: [
        [all(commit("charts", median), git("revert", "--no-edit", "HEAD")), QUIET],
        [git("reset", "-q", "--hard", "HEAD~"), COPY],
      ],
    },
    "the session's copy, in the first commit of a repository made after the start": {
      modules,
      git: false,
      steps: [[commit("charts", median), COPY]],
    },
    "the session's copy, in the first commit of an empty repository": {
      modules: { ...modules, clocks: roman },
      git: false,
      prepare: git("init", "-q"),
      steps: [[commit("charts", median), COPY]],
    },
    "copies pulled by fast-forward, merge and rebase; then a copy of what was pulled": {
      modules,
      prepare: publish,
      steps: [
        [all(elsewhere(write("charts", median)), git("pull", "-q", "--ff-only")), QUIET],
        [
          all(
            commit("links", snippet("reachable")),
            elsewhere(write("clocks", roman)),
            git("pull", "-q", "--no-rebase"),
          ),
          QUIET,
        ],
        [
          all(
            git("push", "-q"),
            commit("sums", snippet("checksum")),
            elsewhere(all(write("themes", colour), write("icons", colour))),
            git("pull", "-q", "--rebase"),
          ),
          QUIET,
        ],
        [write("badges", colour), ["badges:parse_colour ~ icons:parse_colour, themes:parse_colour"]],
      ],
    },
    "a pull that moves a file, followed by a copy": {
      modules,
      prepare: publish,
      steps: [
        [
          all(
            elsewhere((clone) => move(clone, "src/stats.rs", "src/maths.rs")),
            git("pull", "-q"),
          ),
          QUIET,
        ],
        [write("charts", median), ["charts:median ~ maths:median"]],
      ],
    },
    "a pull that changes the file with the session's uncommitted copy": {
      modules: { ...modules, charts: `${colour}\n${snippet("checksum")}` },
      prepare: publish,
      steps: [
        [
          all(
            write("charts", `${colour}\n${snippet("checksum")}\n${median}`),
            elsewhere(write("charts", `${roman}\n${colour}\n${snippet("checksum")}`)),
            git("pull", "-q", "--rebase", "--autostash"),
          ),
          COPY,
        ],
      ],
    },
    "a fetched copy that is not merged excuses nothing": {
      modules,
      prepare: publish,
      steps: [[all(elsewhere(write("alerts", median)), git("fetch", "-q"), write("charts", median)), COPY]],
    },
    "a branch that existed at the start, switched to and merged": {
      modules,
      prepare: onBranch(commit("charts", median)),
      steps: [
        [git("switch", "-q", "side"), QUIET],
        [all(git("switch", "-q", "main"), git("merge", "-q", "--no-ff", "side")), QUIET],
      ],
    },
    "a branch that was visited and left excuses nothing": {
      modules,
      prepare: onBranch(commit("alerts", median)),
      steps: [[all(git("switch", "-q", "side"), git("switch", "-q", "main"), write("charts", median)), COPY]],
    },
    "a commit from a sibling work tree": {
      modules,
      prepare: git("worktree", "add", "-q", "-b", "side", "../sibling"),
      steps: [
        [
          all(
            (project) => project.write({ "../sibling/src/charts.rs": median }),
            git("-C", "../sibling", "add", "-A"),
            git("-C", "../sibling", "commit", "-q", "-m", "Beside"),
            git("rebase", "-q", "side"),
          ),
          QUIET,
        ],
      ],
    },
    "an older commit amended": {
      modules,
      prepare: commit("clocks", roman),
      steps: [
        [git("commit", "-q", "--amend", "-m", "Reworded"), QUIET],
        [all(write("charts", median), git("add", "-A"), git("commit", "-q", "--amend", "--no-edit")), COPY],
      ],
    },
    "an older commit undone softly and made again": {
      modules,
      prepare: commit("clocks", roman),
      steps: [
        [git("reset", "-q", "--soft", "HEAD~"), QUIET],
        [git("commit", "-q", "-m", "Again"), QUIET],
        [write("charts", median), COPY],
      ],
    },
    "older commits rebased": {
      modules,
      prepare: all(onBranch(commit("charts", median)), commit("clocks", roman)),
      steps: [[git("rebase", "-q", "side"), QUIET]],
    },
    "an older branch switched to and rebased": {
      modules,
      prepare: all(onBranch(commit("charts", median)), commit("clocks", roman)),
      steps: [[git("rebase", "-q", "main", "side"), QUIET]],
    },
    "an old commit checked out that still had a duplicate": {
      modules: { ...modules, clocks: roman },
      prepare: commit("clocks", null),
      steps: [
        [git("checkout", "-q", "HEAD~"), QUIET],
        [write("charts", median), COPY],
        [git("switch", "-q", "main"), COPY],
      ],
    },
    "an older commit cherry-picked": {
      modules,
      prepare: all(onBranch(commit("clocks", roman)), commit("themes", colour)),
      steps: [
        [git("cherry-pick", "side"), QUIET],
        [commit("charts", median), COPY],
      ],
    },
    "the session's own commit cherry-picked": {
      modules,
      steps: [[all(onBranch(commit("charts", median)), commit("themes", colour), git("cherry-pick", "side")), COPY]],
    },
    "a merge in conflict, then resolved with a copy": {
      modules,
      prepare: CONFLICTING,
      steps: [
        [conflict("merge", "side"), QUIET],
        [commit("version", `pub const VERSION: u8 = 4;\n${median}`), ["version:median ~ stats:median"]],
      ],
    },
    "a rebase in conflict, then continued": {
      modules,
      prepare: CONFLICTING,
      steps: [
        [conflict("rebase", "main", "side"), QUIET],
        [all(write("version", "pub const VERSION: u8 = 4;\n"), git("add", "-A"), git("rebase", "--continue")), QUIET],
      ],
    },
    "the session's commits squashed by an interactive rebase": {
      modules,
      steps: [[all(commit("themes", colour), write("charts", median), FIX_UP), COPY]],
    },
    "the session's copy squashed into an older commit": {
      modules,
      prepare: commit("clocks", roman),
      steps: [[all(write("charts", median), FIX_UP), COPY]],
    },
    "the session's commit rebased through a conflict": {
      modules,
      prepare: onBranch(commit("version", "pub const VERSION: u8 = 2;\n")),
      steps: [
        [
          all(write("version", "pub const VERSION: u8 = 3;\n"), commit("charts", median), conflict("rebase", "side")),
          COPY,
        ],
        [all(write("version", "pub const VERSION: u8 = 4;\n"), git("add", "-A"), git("rebase", "--continue")), COPY],
      ],
    },
    "a pulled commit amended": {
      modules,
      prepare: publish,
      steps: [
        [
          all(elsewhere(write("charts", median)), git("pull", "-q"), git("commit", "-q", "--amend", "-m", "Reworded")),
          QUIET,
        ],
      ],
    },
    "a reset to what was fetched": {
      modules,
      prepare: publish,
      steps: [
        [
          all(elsewhere(write("charts", median)), git("fetch", "-q"), git("reset", "-q", "--hard", "origin/main")),
          QUIET,
        ],
      ],
    },
    "the session's copy, committed where no reflog is kept": {
      modules,
      prepare: all(git("config", "core.logAllRefUpdates", "false"), (project) => project.write({ ".git/logs": null })),
      steps: [[commit("charts", median), COPY]],
    },
    "the session's copy, after the reflog was emptied": {
      modules,
      steps: [[all(commit("charts", median), git("reflog", "expire", "--expire=now", "--all")), COPY]],
    },
    "like code on another branch excuses nothing, even at the same path": {
      modules,
      prepare: onBranch(commit("charts", snippet("median", { median: "middle" }))),
      steps: [[commit("charts", median), COPY]],
    },
    "one file from another branch, then copied": {
      modules,
      prepare: onBranch(commit("clocks", roman)),
      steps: [
        [git("checkout", "side", "--", "src/clocks.rs"), QUIET],
        [write("clocks", `${median}${roman}`), ["clocks:median ~ stats:median"]],
        [all(write("clocks", roman), write("dials", roman)), ["dials:roman ~ clocks:roman, covers:roman"]],
      ],
    },
    "one file from another branch, moved before and after a commit": {
      modules,
      prepare: onBranch(commit("clocks", roman)),
      steps: [
        [
          all(git("checkout", "side", "--", "src/clocks.rs"), (project) =>
            move(project, "src/clocks.rs", "src/dials.rs"),
          ),
          QUIET,
        ],
        [all(git("commit", "-q", "-m", "Take"), commit("charts", median)), COPY],
        [write("faces", roman), [...COPY, "faces:roman ~ covers:roman, dials:roman"]],
      ],
    },
    "a squash that moves a function leaves no excuse for a copy of it": {
      modules,
      prepare: onBranch(all(write("stats", ""), commit("maths", median))),
      steps: [[all(git("merge", "--squash", "side"), commit("charts", median)), ["charts:median ~ maths:median"]]],
    },
    "a sparse checkout widened, and a copy written into what it adds": {
      files: { ...crate(modules), "far/clocks.rs": roman },
      prepare: git("sparse-checkout", "set", "src"),
      steps: [
        [git("sparse-checkout", "add", "far"), QUIET],
        [(project) => project.write({ "far/clocks.rs": roman + median }), ["far/clocks:median ~ stats:median"]],
      ],
    },
    "a file that was deleted at the start, restored": {
      modules: { ...modules, clocks: roman },
      prepare: write("clocks", null),
      steps: [[git("restore", "src/clocks.rs"), QUIET]],
    },
    "a copy that was cut out before the start, and is written again to the byte": {
      modules: { ...modules, charts: median },
      prepare: write("charts", "// Nothing yet.\n"),
      steps: [[write("charts", median), COPY]],
    },
    "the same where an earlier commit has it, until git is seen to bring it": {
      modules: { ...modules, charts: median },
      prepare: all(write("charts", "// Nothing yet.\n"), (project) => project.commit()),
      steps: [
        [write("charts", median), COPY],
        [git("checkout", "HEAD^", "--", "src/charts.rs"), QUIET],
      ],
    },
    "the repository removed in mid-session": {
      modules: { ...modules, clocks: roman },
      steps: [
        [all((project) => rmSync(join(project.root, ".git"), { recursive: true }), write("charts", median)), COPY],
      ],
    },
  },
  { watch: true },
);
