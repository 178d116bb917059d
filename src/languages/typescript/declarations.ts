// Reads what a TypeScript or JavaScript file imports, exports and declares, in ES modules and in CommonJS.

import { ALL, type Declarations, type Export, type Import } from "../tree/declarations.ts";
import { Trait, USE_WITHOUT_FLAGS, Use } from "../tree/table.ts";
import { NONE, ROOT, type Tree } from "../tree/tree.ts";
import { MOCK } from "./callbacks.ts";
import { textOf, unwrapped } from "./functions.ts";
import { requiredBy, useOf } from "./uses.ts";

export const Habit = {
  SingleQuotes: "single quotes",
  DoubleQuotes: "double quotes",
  Semicolons: "semicolons",
  NoSemicolons: "no semicolons",
  Modules: "import",
  CommonJs: "require",
  Client: "use client",
  Server: "use server",
} as const;

export function isPreamble(tree: Tree, statement: number): boolean {
  switch (tree.types[statement]) {
    case "import_statement":
    case "export_statement":
    case "ambient_declaration":
    case "function_signature":
    case "empty_statement":
      return true;
    case "lexical_declaration":
    case "variable_declaration":
      return requiredBy(tree, tree.field(statement + 2, "value")) >= 0;
    case "expression_statement":
      if (tree.types[statement + 1] === "call_expression")
        return tree.size(statement + 2) === 3 && MOCK.test(tree.text(statement + 2));
      return tree.types[statement + 1] === "string" || commonExportAt(tree, statement) !== undefined;
    default:
      return false;
  }
}

export function declarationsIn(tree: Tree): Declarations {
  const statements = tree.parts(ROOT);
  const imports = [...statements.flatMap((statement) => importsAt(tree, statement)), ...requiresIn(tree)];
  const exports = statements.flatMap((statement) => exportsAt(tree, statement));
  const habits: string[] = [];
  const sample = statements.find(
    (each) =>
      tree.types[each] === "import_statement" || (/^\w+_declaration/.test(tree.types[each]) && isPreamble(tree, each)),
  );
  if (sample !== undefined) {
    const text = tree.text(sample);
    habits.push(text.includes("'") ? Habit.SingleQuotes : Habit.DoubleQuotes);
    habits.push(text.endsWith(";") ? Habit.Semicolons : Habit.NoSemicolons);
  }
  if (statements.some((each) => /^(im|ex)port_statement/.test(tree.types[each]))) habits.push(Habit.Modules);
  else if (exports.length > 0 || imports.some(({ isRequire, isLazy }) => isRequire && !isLazy))
    habits.push(Habit.CommonJs);
  for (const statement of statements) {
    if (tree.types[statement + 1] !== "string") break;
    habits.push(...[Habit.Client, Habit.Server].filter((directive) => directive === textOf(tree, statement + 1)));
  }
  return { imports, exports, habits };
}

function importsAt(tree: Tree, statement: number): Import[] {
  const type = tree.types[statement];
  if (type !== "import_statement" && type !== "export_statement") return [];
  const required = tree.child(statement, "import_require_clause");
  const source = tree.field(required === NONE ? statement : required, "source");
  if (source === NONE) return [];
  const from = textOf(tree, source);
  const isType = /^\w+\s+type\b(?!\s+from\b)/.test(tree.text(statement));
  const one = (name: string, local: number, isOnlyType: boolean = isType): Import => ({
    ...{ from, name, local: tree.text(local) },
    ...(isOnlyType && { isType: true }),
  });
  if (required !== NONE) return [one(ALL, required + 1)];
  const bound = tree.parts(tree.child(statement, "import_clause")).flatMap((part) => {
    if (tree.types[part] === "identifier") return [one("default", part)];
    if (tree.types[part] === "namespace_import") return [one(ALL, tree.firstPart(part))];
    return tree.parts(part).map((each) => {
      const [name, alias] = [tree.field(each, "name"), tree.field(each, "alias")];
      return one(textOf(tree, name), Math.max(name, alias), isType || tree.has(each, "'type"));
    });
  });
  return bound.length > 0 ? bound : [one("", NONE)];
}

/** `require()` and `import()`, wherever they stand. */
function requiresIn(tree: Tree): Import[] {
  const imports: Import[] = [];
  for (let node = ROOT; node < tree.count; node++) {
    const length = tree.ends[node + 1] - tree.starts[node + 1];
    if (tree.types[node] !== "call_expression" || length < 6 || length > 7) continue;
    const source = requiredBy(tree, node);
    if (source < 0) continue;
    const outer = requiredBy(tree, tree.parents[node]) === source ? tree.parents[node] : node;
    const holder = tree.parents[outer];
    let statement = holder;
    while (statement !== ROOT && !(tree.traits[statement] & (Trait.Function | Trait.Scope)))
      statement = tree.parents[statement];
    const isRequire = tree.text(node + 1) === "require";
    const base = {
      from: textOf(tree, source),
      isRequire: true,
      ...(statement !== ROOT && { isLazy: true }),
    };
    const target = tree.types[holder] === "variable_declarator" && statement === ROOT ? holder + 1 : NONE;
    const member = tree.text(tree.field(outer, "property"));
    if (tree.type(target) === "identifier") imports.push({ ...base, name: member || ALL, local: tree.text(target) });
    else if (tree.type(target) === "object_pattern" && member === "")
      for (const [name, local] of entriesOf(tree, target)) imports.push({ ...base, name, local });
    else imports.push({ ...base, name: "", local: "", ...(!isRequire && { isLazy: true }) });
  }
  return imports;
}

/** The keys of an object or a pattern, each with the name that is its value. A method counts as its own value. */
function entriesOf(tree: Tree, object: number): [key: string, name: string][] {
  return tree.parts(object).flatMap((entry): [string, string][] => {
    if (tree.types[entry].startsWith("shorthand")) return [[tree.text(entry), tree.text(entry)]];
    const key = textOf(tree, Math.max(tree.field(entry, "key"), tree.field(entry, "name")));
    const value = tree.field(entry, "value");
    return key === "" ? [] : [[key, tree.type(value) === "identifier" ? tree.text(value) : ""]];
  });
}

function exportsAt(tree: Tree, statement: number): Export[] {
  if (tree.types[statement] !== "export_statement") return commonExportAt(tree, statement) ?? [];
  const source = tree.field(statement, "source");
  const from = {
    ...(source !== NONE && { from: textOf(tree, source) }),
    ...(/^export\s+type\s*[{*]/.test(tree.text(statement)) && { isType: true }),
  };
  const clause = tree.child(statement, "export_clause");
  if (clause !== NONE) {
    return tree.parts(clause).map((each) => {
      const [local, alias] = [tree.field(each, "name"), tree.field(each, "alias")];
      return {
        name: textOf(tree, Math.max(local, alias)),
        local: textOf(tree, local),
        ...from,
        ...(tree.has(each, "'type") && { isType: true }),
      };
    });
  }
  if (source !== NONE)
    return [
      { name: textOf(tree, tree.firstPart(tree.child(statement, "namespace_export"))) || ALL, local: ALL, ...from },
    ];
  const declared = namesDeclaredBy(tree, statement);
  if (!tree.has(statement, "'default") && !tree.has(statement, "'="))
    return declared.map((name) => ({ name, local: name }));
  return [{ name: "default", local: declared[0] ?? ownNameOf(tree, tree.parts(statement).at(-1) ?? NONE) }];
}

/** The name of the unit that a value is. */
function ownNameOf(tree: Tree, wrapped: number): string {
  const value = unwrapped(tree, wrapped);
  return tree.text(tree.type(value) === "identifier" ? value : tree.field(value, "name")) || "default";
}

/** `module.exports = …` and `exports.name = …`. */
function commonExportAt(tree: Tree, statement: number): Export[] | undefined {
  if (tree.types[statement] !== "expression_statement" || tree.types[statement + 1] !== "assignment_expression")
    return undefined;
  const [left, value] = [tree.text(statement + 2), tree.field(statement + 1, "right")];
  const name = /^(?:module\.)?exports\.([\w$]+)$/.exec(left)?.[1];
  if (name) return [{ name, local: tree.type(value) === "identifier" ? tree.text(value) : name }];
  if (left !== "module.exports") return undefined;
  const required = (node: number): Export[] =>
    requiredBy(tree, node) < 0 ? [] : [{ name: ALL, local: ALL, from: textOf(tree, requiredBy(tree, node)) }];
  if (tree.type(value) !== "object")
    return required(value).length > 0 ? required(value) : [{ name: "default", local: ownNameOf(tree, value) }];
  return [
    ...entriesOf(tree, value).map(([key, local]) => ({ name: key, local: local || key })),
    ...tree.parts(value).flatMap((entry) => (tree.types[entry] === "spread_element" ? required(entry + 2) : [])),
  ];
}

function namesDeclaredBy(tree: Tree, statement: number): string[] {
  const type = tree.types[statement];
  if (type === "export_statement" || type === "ambient_declaration" || type === "expression_statement")
    return tree.parts(statement).flatMap((part) => namesDeclaredBy(tree, part));
  if (type === "lexical_declaration" || type === "variable_declaration") {
    return tree.parts(statement).flatMap((declarator) => {
      const names: string[] = [];
      for (let node = declarator + 1; node < tree.afters[declarator + 1]; node++) {
        const use = tree.traits[node] & Trait.Name ? useOf(tree, node) & USE_WITHOUT_FLAGS : Use.Reference;
        if (use === Use.Declares || use === Use.Hoists) names.push(tree.text(node));
      }
      return names;
    });
  }
  return /_declaration$|^internal_module$/.test(type) ? [tree.text(tree.field(statement, "name"))] : [];
}
