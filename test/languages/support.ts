// Small questions about TypeScript and Python, asked without the executable.

import { sitesOf } from "../../src/code/sites.ts";
import { strayUnit } from "../../src/code/unit.ts";
import { comparePair } from "../../src/detector/group/pair.ts";
import { wholeOf } from "../../src/detector/match/corpus.ts";
import { extensionOf, languageOf } from "../../src/languages/list.ts";
import { codebasesOf } from "../support/detector.ts";

export async function syntaxOf(path, text) {
  return (await languageOf(path).loadParser()).parse(Buffer.from(text), extensionOf(path));
}

/** One `kind name first-last` for each unit. */
export async function outlineOf(path, text) {
  const { units } = await syntaxOf(path, text);
  return units
    .filter(({ kind }) => kind !== "stray")
    .map(({ kind, scopes, within, owner, name, startLine, endLine, isTestCase }) => {
      const whole = [...scopes, within, owner, name].filter(Boolean).join(".");
      return `${isTestCase ? "test" : kind} ${whole} ${startLine}-${endLine}`;
    });
}

/** The layout of a project in one language, and its sites by `PATH:NAME`. Without a name, the file's last unit. */
export async function placesIn(project) {
  const [{ files, layout }] = await codebasesOf(project);
  const at = (place) => {
    const [path, name] = place.split(":");
    const file = files.find((each) => each.path === path);
    const isMeant = ({ unit }) => (name ? unit.name === name : unit.kind !== "stray");
    return sitesOf(file).findLast(isMeant) ?? { file, unit: strayUnit() };
  };
  return { layout, at };
}

/** What the note would say of the two units, however they would score. */
export async function compared(project, copy, original) {
  const { layout, at } = await placesIn(project);
  return comparePair(layout, wholeOf(at(copy)), wholeOf(at(original)), false);
}
