// Edits any project at random, in the ways that bear on a scan. The result need not compile.

const NAME = /\b[a-z_]\w{3,}/g;
const MODULE = /^(#\[cfg.*\] )?(pub )?(?=mod \w+;)/;
const MARKS = {
  rs: ["#[cfg(unix)]", "#[cfg(windows)]", "#[cfg(test)]", "#[test]", "// precedent: allow"],
  ts: ["// precedent: allow", "export"],
  py: ["# precedent: allow", "@cache"],
};

/** `files` are parsed, and in one language. Gives the paths that change, with their new text, or null. */
export function randomEdit(files, random) {
  const withUnits = files.filter(({ syntax }) => syntax.units.some(({ kind }) => kind !== "stray"));
  const [file, donor] = [random.pick(withUnits), random.pick(withUnits)];
  const linesOf = ({ syntax }) => new TextDecoder().decode(syntax.source).split("\n");
  const unitOf = ({ syntax }) => random.pick(syntax.units.filter(({ kind }) => kind !== "stray"));
  const lineIn = ({ startLine, endLine }) => startLine + random.below(Math.max(1, endLine - startLine));
  const [lines, unit, given] = [linesOf(file), unitOf(file), unitOf(donor)];
  const copied = linesOf(donor).slice(given.startLine - 1, given.endLine);
  const spliced = (at, count, ...added) => ({ [file.path]: lines.toSpliced(at, count, ...added).join("\n") });
  const replaced = (old, now) => ({ [file.path]: lines.join("\n").replace(old, now) });
  const nameIn = (some) => random.pick(some.join("\n").match(NAME) ?? ["none"]);
  const declaring = files.find((each) => linesOf(each).some((line) => MODULE.test(line)));
  if (declaring && random.below(4) === 0) {
    const marks = ["#[cfg(test)] ", "#[cfg(unix)] pub ", "#[cfg(not(unix))] pub ", "pub ", "pub "];
    const marked = linesOf(declaring).map((line) =>
      random.below(2) ? line : line.replace(MODULE, random.pick(marks)),
    );
    return { [declaring.path]: marked.join("\n") };
  }
  return random.pick([
    () => spliced(lines.length, 0, ...copied),
    () => spliced(lines.length, 0, ...copied.map((line) => line.replace(given.name, `again${random.drawn}`))),
    () => spliced(lineIn(unit), 0, ...copied.slice(1, -1)),
    () => spliced(lineIn(unit), 0, random.pick(copied)),
    () => spliced(lineIn(unit), 1),
    () => spliced(unit.startLine - 1, unit.endLine - unit.startLine + 1),
    () => spliced(random.pick([unit.startLine - 1, lineIn(unit)]), 0, random.pick(MARKS[file.path.slice(-2)] ?? [""])),
    () => replaced(new RegExp(`\\b${nameIn(lines)}\\b`, "g"), nameIn(copied)),
    () => replaced(new RegExp(`\\b${RegExp.escape(unit.name)}\\b`), random.pick([given.name, `other${random.drawn}`])),
    () => spliced(unit.startLine - 1, 1, lines[unit.startLine - 1].replace(/\b(pub(\(\w+\))?|export) /, "")),
    () => replaced(/\b(pub|export) /g, ""),
    () => replaced(/^(use|import|from) .*\n/m, ""),
    () => ({ [file.path]: null, [file.path.replace(/\w+(?=\.\w+$)/, `moved${random.drawn}`)]: lines.join("\n") }),
  ])();
}
