// The ways in which code reaches a work tree, for the test of whose code is whose. Each plants one copy, at `path`.
// `before` runs ahead of the session's start and `run` after it. Every commit has the same author and subject.

import { join } from "node:path";
import { succeed } from "../support/answers.ts";

/** Runs lines of shell in the project, with `plant`, `save` and the names of this copy defined. */
export function shell(project, { name, path, text }, lines) {
  const prelude = `set -e
    plant() { mkdir -p "$(dirname "$FILE")"; printf %s "$TEXT" > "$FILE"; }
    save() { git add -A; git commit -q --allow-empty -m "\${1:-Work}"; }
    branch() { git switch -qc "$NAME"; plant; save; git switch -q main; }
    upstream() { (cd ../clone; git pull -q --rebase; "$@"; save; git push -q); }
    apart() { (cd "../$NAME"; plant; save); }
    stops() { if "$@"; then exit 1; fi; }
    clash() { echo "$1" > "$NAME.txt"; }
    resolve() { clash resolved; git add -A; }`;
  const env = { NAME: name, FILE: path, TEXT: text, FILTER_BRANCH_SQUELCH_WARNING: "1" };
  const { code, stdout, stderr } = project.exec(["bash", "-c", `${prelude}\n${lines}`], { env });
  if (code !== 0) throw new Error(`${lines}\n${stdout}${stderr}`);
}

const WORK_TREE = 'git worktree add -q -b "$NAME" "../$NAME"';
const REMOVE = 'git worktree remove "../$NAME"; git branch -qD "$NAME"';
const CLASHING_BRANCH = 'git switch -qc "$NAME"; plant; clash theirs; save; git switch -q main';
const PULL = "git pull -q --no-rebase";

export const OWN = {
  "a commit": { run: "plant; save" },
  "a subject that reads like a reflog's": { run: "plant; save 'feat(edit): x: Fast-forward'" },
  "another name in the reflog": { run: "plant; GIT_REFLOG_ACTION=release save" },
  "a commit made by a hook of a pull": { run: "plant; GIT_REFLOG_ACTION='pull origin main' save" },
  "a date long ago": { run: "plant; GIT_COMMITTER_DATE='2001-01-01 12:00' save" },
  "plumbing, as jj uses it": {
    run: 'plant; git add -A; git update-ref -m "export from jj" HEAD "$(git commit-tree -p HEAD -m Work "$(git write-tree)")"',
  },
  "an amendment": { run: "save; plant; git add -A; git commit -q --amend --no-edit" },
  "filter-branch": { run: "plant; save; git filter-branch -f --msg-filter 'echo Other' HEAD~..HEAD" },
  "resolving a rebase": {
    before: 'git switch -qc "$NAME"; clash theirs; save; git switch -q main',
    run: `clash ours; save; git switch -q "$NAME"; stops git rebase main; plant; resolve; git rebase --continue
      git switch -q main; git merge -q "$NAME"`,
  },
  "a push that others build on": { run: `${PULL}; plant; save; git push -q; upstream clash more; ${PULL}` },
  "an unknown tool's commit that others build on": {
    run: `${PULL}; plant; GIT_REFLOG_ACTION=tool save; git push -q; upstream clash more; ${PULL}`,
  },
  "its branch, squashed": { run: 'branch; git merge -q --squash "$NAME"; save' },
  "its branch, picked": { run: 'branch; clash ours; save; git cherry-pick "$NAME"' },
  "one file from its branch": { run: 'branch; git checkout -q "$NAME" -- "$FILE"' },
  "its stash": { run: "plant; git stash -qu; git stash pop -q" },
  "a subagent's work tree, merged": { run: `${WORK_TREE}; apart; git merge -q "$NAME"; ${REMOVE}` },
  "a subagent's work tree, picked": { run: `${WORK_TREE}; apart; clash ours; save; git cherry-pick "$NAME"` },
  "the same code as another branch has elsewhere": { before: 'FILE="src/far_$NAME.rs" branch', run: "plant; save" },
  "a file that it wrote and then un-ignored": {
    before: 'echo "$FILE" >> .git/info/exclude',
    run: 'plant; git add -f "$FILE"',
  },
};

export const OTHERS = {
  "a pull": { run: `upstream plant; ${PULL}` },
  "a fetch and a merge": { run: "upstream plant; git fetch -q; git merge -q origin/main" },
  "a pull under another name": { run: `upstream plant; GIT_REFLOG_ACTION=sync ${PULL}` },
  "one file of what was fetched": {
    run: '(cd ../clone; branch; git push -q origin "$NAME"); git fetch -q; git checkout -q "origin/$NAME" -- "$FILE"',
  },
  "a merge": { before: "branch", run: 'git merge -q "$NAME"; git branch -qd "$NAME"' },
  "one file": { before: "branch", run: 'git checkout -q "$NAME" -- "$FILE"' },
  "one file, edited": {
    before: "branch",
    run: 'git checkout -q "$NAME" -- "$FILE"; perl -pi -e "s/[{]/{ trace();/ if \\$. == 1" "$FILE"; git commit -qm Work',
  },
  "one file, shown": { before: "branch", run: 'git show "$NAME:$FILE" > "$FILE"' },
  "a squash": { before: "branch", run: 'git merge -q --squash "$NAME"; save; git branch -qD "$NAME"' },
  "a pick": { before: "branch", run: 'git cherry-pick "$NAME"' },
  "a pick without a commit": { before: "branch", run: 'git cherry-pick -n "$NAME"' },
  "a pick in conflict": { before: CLASHING_BRANCH, run: 'clash ours; save; stops git cherry-pick "$NAME"' },
  "a patch": { before: "branch", run: 'git format-patch -1 --stdout "$NAME" | git am -q' },
  "a stash from before the start": {
    before: 'plant; git stash -qu; git rev-parse stash > "../$NAME"',
    run: 'git stash apply -q "$(cat "../$NAME")"',
  },
  "an earlier commit's file": {
    before: 'plant; save; git tag "$NAME"; git rm -q "$FILE"; save',
    run: 'git checkout -q "$NAME" -- "$FILE"',
  },
  "a sibling work tree": { before: WORK_TREE, run: 'apart; git merge -q "$NAME"' },
  "a sibling work tree that is then removed": { before: WORK_TREE, run: `apart; git merge -q "$NAME"; ${REMOVE}` },
  "a new work tree with a session of its own": {
    run(project, copy) {
      shell(project, copy, WORK_TREE);
      succeed(project, ["start", "--no-watch"], { cwd: join(project.base, copy.name) });
      shell(project, copy, `apart; git merge -q "$NAME"; ${REMOVE}`);
    },
  },
  "a file that was ignored": {
    before: 'echo "$FILE" >> .git/info/exclude; plant',
    run: 'grep -vx "$FILE" .git/info/exclude > .git/rest || true; mv .git/rest .git/info/exclude',
  },
  "cargo vendor": { run: 'FILE="vendor/$NAME/lib.rs" plant; echo {} > "vendor/$NAME/.cargo-checksum.json"' },
};
