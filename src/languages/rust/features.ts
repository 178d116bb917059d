// Cargo features: what they switch on, and which of them some code can count on.

import { implies } from "./cfg.ts";
import type { Dependency, Package } from "./manifest.ts";
import { table, texts } from "./toml.ts";

export function featureCondition(feature: string): string {
  return `feature=${JSON.stringify(feature)}`;
}

/** These features and all that they switch on, as `[features]` writes it: `other`, `dep:name` or `name/feature`. */
export function switchedOnBy({ manifest }: Package, features: string[]): Set<string> {
  const declared = table(manifest.features);
  const on = new Set(features);
  for (const each of on) for (const entry of texts(declared[each])) on.add(entry);
  return on;
}

/** The package's features that hold wherever the conditions do, and all that those switch on. */
export function switchedOnUnder(owner: Package, known: string[]): Set<string> {
  const sure = featuresIn(known).filter((feature) => implies(known, featureCondition(feature)));
  return switchedOnBy(owner, sure);
}

/** Whether an optional dependency is sure to be there, sure to be missing, or neither. */
export function presenceUnder(owner: Package, { key }: Dependency, known: string[]): "on" | "off" | "unknown" {
  const hasOwnFeature = !entriesOf(owner).includes(`dep:${key}`);
  const brings = (entry: string): boolean =>
    entry === `dep:${key}` || entry.startsWith(`${key}/`) || (hasOwnFeature && entry === key);
  const enabling = featuresIn(known).filter((feature) => switchedOnBy(owner, [feature]).values().some(brings));
  if (enabling.length === 0) return "unknown";
  const any = `any(${enabling.map(featureCondition)})`;
  if (implies(known, any)) return "on";
  return implies(known, `not(${any})`) ? "off" : "unknown";
}

/** Cargo refuses `dep:name` and `name?/…` for a required dependency, and drops the feature that bore its name. */
export function stepsOnceRequired(owner: Package, { key }: Dependency): string[] {
  const entries = entriesOf(owner);
  const isNamed = entries.includes(`dep:${key}`);
  const steps = [isNamed ? `drop \`dep:${key}\` from \`[features]\`` : `add \`${key} = []\` to \`[features]\``];
  if (entries.some((entry) => entry.startsWith(`${key}?/`))) steps.push(`write \`${key}/\` for \`${key}?/\` there`);
  return steps;
}

function entriesOf({ manifest }: Package): string[] {
  return Object.values(table(manifest.features)).flatMap(texts);
}

function featuresIn(cfgs: string[]): string[] {
  return [...new Set(Array.from(cfgs.join().matchAll(/\bfeature="([^"]*)"/g), ([, feature]) => feature))];
}
