// A random library that knows which of its functions are copies of each other, and can be refactored at random.

import { crate, edited, SNIPPETS, snippet } from "./snippets.ts";

const STYLES = [
  (text) => text,
  (text) => text.replaceAll("\n", "\r\n"),
  (text) => `\uFEFF${text.replaceAll("    ", "\t")}`,
  (text) => text.replace(/([;{])\n\s*/g, "$1 "),
  (text) => text.replaceAll(";\n", '; // “noted” { "\n\n'),
  (text) => text.replace(/(fn \w+\()(.*?)\) ->/g, "$1\n    $2,\n) /* gives */ ->"),
  (text) => `pub mod inner {\n${text}}\n`,
];

export class Codebase {
  serial = 0;
  written = {};

  /** Twenty functions in six files, so several are duplicates from the start. */
  constructor(project, random) {
    this.project = project;
    this.random = random;
    this.files = Array.from({ length: 6 }, () => ({ name: this.freshName("part"), style: STYLES[0] }));
    this.functions = Array.from({ length: 20 }, () => this.functionOf(random.pick(SNIPPETS)));
    this.save();
  }

  /** Makes one change that adds no code. */
  refactor() {
    const { random } = this;
    const [index, file] = [random.below(this.functions.length), random.pick(this.files)];
    const item = this.functions[index];
    random.pick([
      () => Object.assign(item, { file }),
      () => Object.assign(item, { name: this.freshName("task") }),
      () => Object.assign(item, { text: this.withLocalRenamed(item.text) }),
      () => this.functions.push(...this.functions.splice(index, 1)),
      () => Object.assign(file, { name: this.freshName("part") }),
      () => Object.assign(file, { style: random.pick(STYLES) }),
    ])();
  }

  /** Adds an exact, renamed or edited copy of some function, and returns it. */
  plant() {
    const original = this.random.pick(this.functions);
    const text = this.random.pick([
      () => original.text,
      () => this.withLocalRenamed(this.withLocalRenamed(original.text)),
      () => edited(original.text, /^pub fn .*\n/g, '$&    eprintln!("begun");\n'),
    ])();
    const copy = { ...this.functionOf(original.family), text };
    this.functions.splice(this.random.below(this.functions.length + 1), 0, copy);
    return copy;
  }

  /** The names of the function and of all that are copies of the same code. */
  familyOf({ family }) {
    return this.functions
      .filter((each) => each.family === family)
      .map((each) => each.name)
      .sort();
  }

  /** Writes the files that have changed. */
  save() {
    const textOf = (file) =>
      this.functions
        .filter((each) => each.file === file)
        .map((each) => each.text.replace(/fn \w+/, `fn ${each.name}`))
        .join("\n");
    const files = crate(Object.fromEntries(this.files.map((file) => [file.name, file.style(textOf(file))])));
    for (const path of Object.keys({ ...this.written, ...files })) {
      if (files[path] !== this.written[path]) this.project.write({ [path]: files[path] ?? null });
    }
    this.written = files;
  }

  functionOf(family) {
    return { family, name: this.freshName("task"), text: snippet(family), file: this.random.pick(this.files) };
  }

  withLocalRenamed(text) {
    const [, local] = this.random.pick(
      [...text.matchAll(/let (?:mut )?([a-z]\w*)\b/g)].filter((match) => match[1] !== "mut"),
    );
    return edited(text, new RegExp(`(?<![.\\w])${local}\\b`, "g"), this.freshName("value"));
  }

  freshName(stem) {
    return `${stem}${this.serial++}`;
  }
}

/** For each group, its functions' own names and how many are new: which of two equal copies is new is not settled. */
export function familiesIn(groups) {
  return groups.map(({ places }) => ({
    names: places.map((place) => place.name.split("::").at(-1)).sort(),
    fresh: places.filter((place) => place.new).length,
  }));
}
