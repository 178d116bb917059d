// The languages that Precedent reads, and which of them a file belongs to.

import type { Language } from "./language.ts";
import { python } from "./python/python.ts";
import { rust } from "./rust/rust.ts";
import { typescript } from "./typescript/typescript.ts";

export const LANGUAGES: Language[] = [rust, typescript, python];

const BY_EXTENSION = new Map(LANGUAGES.flatMap((language) => language.extensions.map((each) => [each, language])));

/** With the dot. */
export function extensionOf(path: string): string {
  return path.slice(path.lastIndexOf("."));
}

/** Undefined for what is no source file. */
export function languageOf(path: string): Language | undefined {
  return BY_EXTENSION.get(extensionOf(path));
}

export function isSource(path: string): boolean {
  return languageOf(path) !== undefined;
}

export function isManifestOf({ manifests }: Language, path: string): boolean {
  const name = path.slice(path.lastIndexOf("/") + 1);
  return manifests.some((pattern) => {
    const star = pattern.indexOf("*");
    if (star < 0) return name === pattern;
    return name.startsWith(pattern.slice(0, star)) && name.endsWith(pattern.slice(star + 1));
  });
}

/** The files whose contents Precedent reads: sources and manifests. */
export function isListed(path: string): boolean {
  return isSource(path) || LANGUAGES.some((language) => isManifestOf(language, path));
}

/** The languages that any of the paths is a source of, in the list's order. */
export function languagesAmong(paths: Iterable<string>): Language[] {
  const present = new Set(Array.from(paths, languageOf));
  return LANGUAGES.filter((language) => present.has(language));
}
