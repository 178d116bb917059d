// The program's answers, in a form that a test can state in one line.

/** The groups that a command finds, after checking that its exit code agrees with them. */
export function groupsOf(project, args = ["check"], options = {}) {
  const { code, stdout, stderr } = project.run([...args, "--format", "json"], options);
  const groups = code === 0 || code === 1 ? JSON.parse(stdout).groups : undefined;
  const expected = args[0] === "check" && groups?.length > 0 ? 1 : 0;
  if (!groups || code !== expected) throw new Error(`${args.join(" ")} exited ${code}: ${stderr}`);
  return groups;
}

/** One `new places ~ old places` for each group. A place is its file, without `src/` and `.rs`, and its own name. */
export function summary(groups) {
  const side = (group, isNew) =>
    group.places
      .filter((place) => place.new === isNew)
      .map((place) => `${place.path.replace(/(?<=^|\/)src\/|\.rs$/g, "")}:${place.name.split("::").at(-1)}`)
      .sort()
      .join(", ");
  return groups.map((group) => `${side(group, true)} ~ ${side(group, false)}`.trim()).sort();
}

export function found(project, args, options) {
  return summary(groupsOf(project, args, options));
}

/** Fails unless the command succeeds. */
export function succeed(project, args, options) {
  const { code, stdout, stderr } = project.run(args, options);
  if (code !== 0) throw new Error(`${args.join(" ")} exited ${code}: ${stderr}`);
  return stdout;
}
