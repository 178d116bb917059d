// A random project in three languages that knows which of its functions are copies, and can be refactored at random.

import { DIALECTS } from "./dialects.ts";
import { edited } from "./snippets.ts";

export class Codebase {
  serial = 0;
  written = {};

  /** In each language, ten functions in three files, so several are duplicates from the start. */
  constructor(project, random) {
    this.project = project;
    this.random = random;
    const each = (length, make) => DIALECTS.flatMap((dialect) => Array.from({ length }, () => make(dialect)));
    this.files = each(3, (dialect) => ({ dialect, name: this.freshName("part"), style: dialect.styles[0] }));
    this.functions = each(10, (dialect) => this.functionOf(dialect, random.pick(dialect.snippets)));
    this.save();
  }

  /** Makes one change that adds no code. */
  refactor() {
    const { random } = this;
    const index = random.below(this.functions.length);
    const item = this.functions[index];
    const file = this.fileIn(item.dialect);
    random.pick([
      () => Object.assign(item, { file }),
      () => Object.assign(item, { name: this.freshName("task") }),
      () => Object.assign(item, { text: this.withLocalRenamed(item.dialect, item.text) }),
      () => this.functions.push(...this.functions.splice(index, 1)),
      () => Object.assign(file, { name: this.freshName("part") }),
      () => Object.assign(file, { style: random.pick(item.dialect.styles) }),
    ])();
  }

  /** Adds an exact, renamed or edited copy of some function, and returns it. */
  plant() {
    const original = this.random.pick(this.functions);
    const { dialect } = original;
    const text = this.random.pick([
      () => original.text,
      () => this.withLocalRenamed(dialect, this.withLocalRenamed(dialect, original.text)),
      () => edited(original.text, /^.*/g, `$&\n${dialect.extraLine}`),
    ])();
    const copy = { ...this.functionOf(dialect, original.family), text };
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
        .map((each) => each.text.replace(/\w+(?=[(<])/, each.name))
        .join("\n");
    const modulesIn = (dialect) =>
      this.files.filter((file) => file.dialect === dialect).map((file) => [file.name, file.style(textOf(file))]);
    const files = Object.assign(
      {},
      ...DIALECTS.map((dialect) => dialect.files(Object.fromEntries(modulesIn(dialect)))),
    );
    for (const path of Object.keys({ ...this.written, ...files })) {
      if (files[path] !== this.written[path]) this.project.write({ [path]: files[path] ?? null });
    }
    this.written = files;
  }

  /** A family is named by the text of its snippet. */
  functionOf(dialect, family) {
    return { dialect, family, name: this.freshName("task"), text: family, file: this.fileIn(dialect) };
  }

  fileIn(dialect) {
    return this.random.pick(this.files.filter((file) => file.dialect === dialect));
  }

  withLocalRenamed(dialect, text) {
    const [local] = this.random.pick([...text.matchAll(dialect.local)]);
    return edited(text, new RegExp(`(?<!\\w|(?<!\\.)\\.)${local}\\b`, "g"), this.freshName("value"));
  }

  freshName(stem) {
    return `${stem}${this.serial++}`;
  }
}

/** For each group, its functions' own names and how many are new: which of two equal copies is new is not settled. */
export function familiesIn(groups) {
  return groups.map(({ places }) => ({
    names: places.map((place) => place.name.split(/::|\./).at(-1)).sort(),
    fresh: places.filter((place) => place.new).length,
  }));
}
