// Calls the detector directly, on a project written as one string. A line `--- PATH` starts each file.

import { detect, noveltyOf, withPastesAsNew } from "../../src/detector/detect.ts";
import { extensionOf, isManifestOf, languageOf, languagesAmong } from "../../src/languages/list.ts";

const OPTIONS = { minScore: 0.5, tests: true };

/** Paths and their text. A map of those is passed through. */
export function filesIn(project) {
  if (typeof project !== "string") return new Map(project instanceof Map ? project : Object.entries(project));
  const [, ...parts] = project.split(/^--- (\S+)\n/m);
  return new Map(parts.flatMap((path, at) => (at % 2 === 0 ? [[path, parts[at + 1]]] : [])));
}

async function parsed(texts, language) {
  const parser = await language.loadParser();
  const paths = [...texts.keys()].filter((path) => languageOf(path) === language).sort();
  return Array.fromAsync(paths, async (path) => ({
    path,
    syntax: await parser.parse(Buffer.from(texts.get(path)), extensionOf(path)),
  }));
}

/** One for each language in the project. With `before`, only what is new since then is looked at. */
export function codebasesOf(project, before) {
  const [now, old] = [filesIn(project), before === undefined ? undefined : filesIn(before)];
  const hasChanged = ({ path }) => now.get(path) !== old.get(path);
  return Array.fromAsync(languagesAmong(now.keys()), async (language) => {
    const files = await parsed(now, language);
    const manifests = new Map([...now].filter(([path]) => isManifestOf(language, path)));
    const layout = (await language.loadLayout())(files, manifests);
    if (!old) return { files, layout };
    const difference = { before: (await parsed(old, language)).filter(hasChanged), after: files.filter(hasChanged) };
    return { files, layout, novelty: withPastesAsNew(noveltyOf([difference]), [difference], files) };
  });
}

/** Every group in the project. */
export async function scanned(project, options = {}) {
  return detect(await codebasesOf(project), { ...OPTIONS, ...options });
}

/** The groups that `change` introduces. Its files replace those of `before`; an empty one stands for a deleted file. */
export async function introduced(before, change, options = {}) {
  const after = new Map([...filesIn(before), ...filesIn(change)]);
  return detect(await codebasesOf(after, before), { ...OPTIONS, ...options });
}

/** One `new places ~ old places` for each group. A place is its file's name without the extension, and its own name. */
export function pairsIn(groups) {
  const side = ({ places }, isNew) =>
    places
      .filter((place) => place.isNew === isNew)
      .map(({ path, name }) => `${path.replace(/^.*\/|\.\w+$/g, "")}:${name.split(/::|\./).at(-1)}`)
      .sort()
      .join(", ");
  return groups.map((group) => `${side(group, true)} ~ ${side(group, false)}`.trim()).sort();
}
