// How a file writes its imports. What it does not show is taken from its package's other files, then from its settings.

import { posix } from "node:path";
import { remembered } from "../../base/arrays.ts";
import { folderOf } from "../../base/paths.ts";
import type { SourceFile } from "../../code/unit.ts";
import { declarationsOf } from "../tree/declarations.ts";
import { Habit } from "./declarations.ts";
import { type Package, splitSpecifier } from "./manifests.ts";
import { isRelative, type Resolver } from "./resolver.ts";

export interface Style {
  quote: string;
  /** After a statement. */
  end: string;
  isCommonJs: boolean;
  /** Which extension a path gets: none, that of the compiled file, or the source's own. */
  extension: "none" | "compiled" | "own";
  /** Whether it takes an alias, where there is one, for a file that a relative path would reach like this. */
  takesAlias(relative: string): boolean;
  /** Whether it imports from its own package by that package's name. */
  namesItself: boolean;
}

type Counts = Map<string, number>;

export function isTypeScript({ path }: SourceFile): boolean {
  return /\.[cm]?tsx?$/.test(path);
}

export class Styles {
  constructor(
    private readonly files: SourceFile[],
    private readonly resolver: Resolver,
  ) {}

  readonly of: (file: SourceFile) => Style = remembered((file) => {
    const { manifests } = this.resolver;
    const usual = (...choices: string[]): string | undefined =>
      mostCommon(this.countsOf(file), choices) ??
      mostCommon(this.countsIn(manifests.packageOf(file.path))(isTypeScript(file)), choices);
    const options = manifests.configOf(file.path)?.options;
    const isInModuleScope = /\.m[jt]s$/.test(file.path) || manifests.scopeOf(file.path)?.json.type === "module";
    const canRequire = /\.c?js$/.test(file.path) && (file.path.endsWith(".cjs") || !isInModuleScope);
    const isCommonJs =
      canRequire && (file.path.endsWith(".cjs") || usual(Habit.Modules, Habit.CommonJs) !== Habit.Modules);
    const isRunByNode = !isCommonJs && isInModuleScope && !(options && isTypeScript(file));
    const isChecked =
      isInModuleScope && /^node(1[68]|[2-9]\d|next)$/i.test(String(options?.moduleResolution ?? options?.module));
    const extension = isChecked && !isCommonJs ? usual("compiled", "own") : usual("none", "compiled", "own");
    return {
      quote: usual(Habit.DoubleQuotes, Habit.SingleQuotes) === Habit.SingleQuotes ? "'" : '"',
      end: usual(Habit.Semicolons, Habit.NoSemicolons) === Habit.NoSemicolons ? "" : ";",
      isCommonJs,
      extension: (extension ?? (isRunByNode || (isChecked && !isCommonJs) ? "compiled" : "none")) as Style["extension"],
      takesAlias(relative) {
        const distance = distanceOf(relative);
        const shown = (each: string): string | undefined => usual(`${each} by path`, `${each} by alias`);
        if (distance === "near") return shown(distance)?.endsWith("alias") ?? false;
        return (shown(distance) ?? shown(distance === "far" ? "up" : "far"))?.endsWith("alias") ?? true;
      },
      namesItself: usual("far by path", "own name") === "own name",
    };
  });

  /** Whether some JavaScript file of the package imports TypeScript, so that something there compiles it. */
  mixesLanguages(file: SourceFile): boolean {
    return this.countsIn(this.resolver.manifests.packageOf(file.path))(isTypeScript(file)).has("mixed");
  }

  private readonly countsOf = remembered((file: SourceFile): Counts => {
    const { habits, imports } = declarationsOf(file);
    const shown = [...new Set(imports.map(({ from }) => from))].flatMap((from) => {
      const target = this.resolver.resolve(file, from);
      const { packageOf } = this.resolver.manifests;
      if (!target || packageOf(target.path) !== packageOf(file.path)) return [];
      const distance = distanceOf(posix.relative(`/${folderOf(file.path)}`, `/${target.path}`));
      const extension = /\.tsx?$/.test(from) ? "own" : /\.jsx?$/.test(from) ? "compiled" : "none";
      return [
        `${distance} by ${isRelative(from) ? "path" : "alias"}`,
        ...(splitSpecifier(from)[0] === packageOf(file.path)?.name ? ["own name"] : []),
        // These always have their extension.
        ...(isRelative(from) && !/\.[cm][jt]s$/.test(from) ? [extension] : []),
        ...(isTypeScript(target) === isTypeScript(file) ? [] : ["mixed"]),
      ];
    });
    return tally([...habits, ...shown]);
  });

  private readonly countsIn = remembered((home: Package | undefined) =>
    remembered((ofTypeScript: boolean): Counts => {
      const { packageOf } = this.resolver.manifests;
      const peers = this.files.filter((file) => isTypeScript(file) === ofTypeScript && packageOf(file.path) === home);
      const sample = peers.filter((_, at) => at % Math.ceil(peers.length / MOST_SAMPLED) === 0);
      return tally(sample.flatMap((file) => [...this.countsOf(file).keys()]));
    }),
  );
}

/** Of a large package, this many files show its habits. */
const MOST_SAMPLED = 100;

function distanceOf(relative: string): "near" | "up" | "far" {
  if (!relative.startsWith("..")) return "near";
  return /^\.\.(\/[^/]*)?$/.test(relative) && relative !== "../.." ? "up" : "far";
}

function tally(habits: string[]): Counts {
  return new Map(Array.from(Map.groupBy(habits, String), ([habit, all]) => [habit, all.length]));
}

/** Of equals, the first. */
function mostCommon(counts: Counts, choices: string[]): string | undefined {
  return choices.filter((each) => counts.has(each)).sort((a, b) => (counts.get(b) ?? 0) - (counts.get(a) ?? 0))[0];
}
