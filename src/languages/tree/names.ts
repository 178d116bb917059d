// Finds out, for each name in a file, what it does there and which scope declares it.

import { grownBytes, grownNumbers } from "../../base/arrays.ts";
import { Mode, type Table, Trait, USE_WITHOUT_FLAGS, Use } from "./table.ts";
import { NONE, ROOT, type Tree } from "./tree.ts";

const ANY_SCOPE = Trait.Scope | Trait.Function | Trait.Members;

/** Parallel to the tree's arrays, and reused like them. */
export class Names {
  modes: Uint8Array = new Uint8Array(0);
  /** The rest hold only for names. */
  uses: Uint8Array = new Uint8Array(0);
  hashes: Int32Array = new Int32Array(0);
  /** The scope that declares it, or NONE. */
  homes: Int32Array = new Int32Array(0);
  /** The `Use` that declares it there. */
  origins: Uint8Array = new Uint8Array(0);
  /** The names that give one of the file's own variables a value, or say that a function may. */
  ofFile: number[] = [];
  /** For every node, the nearest scope around it. */
  private scopes: Int32Array = new Int32Array(0);

  read(tree: Tree, table: Table): void {
    if (this.modes.length < tree.count) this.grow(tree.count);
    const { modes, uses, hashes, scopes } = this;
    const { traits, parents } = tree;
    const declared = new Map<number, Map<number, number>>();
    const references: number[] = [];
    scopes[ROOT] = NONE;
    this.ofFile = [];
    for (let node = ROOT + 1; node < tree.count; node++) {
      const parent = parents[node];
      const own = traits[node];
      const mode = own & Trait.Annotation ? Mode.Annotation : own & Trait.Silent ? Mode.Silent : Mode.Code;
      modes[node] = Math.max(modes[parent], mode, (own | traits[parent]) & Trait.Modal && table.modeOf(tree, node));
      const scope = traits[parent] & ANY_SCOPE ? parent : scopes[parent];
      scopes[node] = scope !== ROOT && table.standsOutside(tree, node) ? scopes[scope] : scope;
      if (!(own & Trait.Name)) continue;
      hashes[node] = tree.hash(node);
      uses[node] = table.useOf(tree, node);
      const use = uses[node] & USE_WITHOUT_FLAGS;
      this.homes[node] = NONE;
      if (use !== Use.Member) references.push(node);
      if (use < Use.Declares) continue;
      let home = scopes[node];
      while (use === Use.Hoists && !(traits[home] & (Trait.Function | Trait.Members))) home = scopes[home];
      if (use === Use.Global || (home === ROOT && use !== Use.Imports)) this.ofFile.push(node);
      const names = declared.get(home) ?? new Map<number, number>();
      declared.set(home, names.set(hashes[node], Math.max(use, names.get(hashes[node]) ?? use)));
    }
    for (const name of references) this.resolve(tree, declared, name);
  }

  private resolve({ traits }: Tree, declared: Map<number, Map<number, number>>, name: number): void {
    const { scopes } = this;
    for (let scope = scopes[name]; scope !== NONE; scope = scopes[scope]) {
      const origin = declared.get(scope)?.get(this.hashes[name]);
      if (origin === undefined || origin === Use.Outer) continue;
      if (traits[scope] & Trait.Members && scope !== scopes[name]) continue;
      this.homes[name] = origin === Use.Global ? ROOT : scope;
      this.origins[name] = origin;
      return;
    }
  }

  private grow(length: number): void {
    this.modes = grownBytes(this.modes, length);
    this.uses = grownBytes(this.uses, length);
    this.hashes = grownNumbers(this.hashes, length);
    this.homes = grownNumbers(this.homes, length);
    this.origins = grownBytes(this.origins, length);
    this.scopes = grownNumbers(this.scopes, length);
  }
}
