// Reads what a Python file imports. Every name at its top can be imported, so it lists no exports.

import { ALL, type Declarations, type Import } from "../tree/declarations.ts";
import { ROOT, type Tree } from "../tree/tree.ts";
import { isDocstring } from "./items.ts";

export function isPreamble(tree: Tree, statement: number): boolean {
  const type = tree.types[statement];
  if (type === "expression_statement") return isDocstring(tree, statement) || isExportList(tree, statement);
  // Only a stub is a definition and no unit.
  return type.includes("import") || type.endsWith("definition") || isForTypeChecker(tree, statement);
}

function isExportList(tree: Tree, statement: number): boolean {
  return tree.types[statement + 1].endsWith("assignment") && tree.text(statement + 2) === "__all__";
}

function isForTypeChecker(tree: Tree, node: number): boolean {
  return tree.types[node] === "if_statement" && /^(\w+\.)?TYPE_CHECKING$/.test(tree.text(node + 2));
}

export function declarationsIn(tree: Tree): Declarations {
  const imports: Import[] = [];
  for (let node = ROOT + 1; node < tree.count; node++) {
    const type = tree.types[node];
    if (type === "import_statement" || type === "import_from_statement") imports.push(...importsAt(tree, node));
  }
  return { imports, exports: [], habits: [] };
}

function importsAt(tree: Tree, statement: number): Import[] {
  let [isType, isLazy] = [false, false];
  for (let around = tree.parents[statement]; around !== ROOT; around = tree.parents[around]) {
    isType ||= tree.fields[around] === "consequence" && isForTypeChecker(tree, tree.parents[around]);
    isLazy ||= tree.types[around] === "function_definition";
  }
  const flags = { ...(isType && { isType }), ...(isLazy && { isLazy }) };
  const dotted = (node: number): string => tree.text(node).replace(/[\s\\]/g, "");
  const module = dotted(tree.field(statement, "module_name"));
  if (tree.has(statement, "wildcard_import")) return [{ from: module, name: ALL, local: ALL, ...flags }];
  return tree
    .parts(statement)
    .filter((part) => tree.fields[part] === "name")
    .map((part) => {
      const alias = tree.text(tree.field(part, "alias"));
      const name = dotted(alias === "" ? part : part + 1);
      if (module !== "") return { from: module, name, local: alias || name, ...flags };
      // `import a.b` runs `a.b`, and binds `a`: that has no name in the module that it runs.
      const isPartial = alias === "" && name.includes(".");
      return { from: name, name: isPartial ? "" : ALL, local: alias || name.split(".")[0], ...flags };
    });
}
