// Finds a project's root without git, by its manifests.

import type { Language } from "../language.ts";

type IsWorkspace = (text: string, read: (name: string) => string | undefined) => boolean;

/** The nearest workspace, else the nearest package. `isWorkspace` gets the manifest's text, and may read beside it. */
export function rootBy(manifest: string, isWorkspace: IsWorkspace): Language["rootAmong"] {
  return (folders, read) => {
    const packages = folders.map((folder) => ({ folder, text: read(`${folder}/${manifest}`) }));
    const workspace = packages.find(({ folder, text }) => isWorkspace(text ?? "", (name) => read(`${folder}/${name}`)));
    return (workspace ?? packages.find(({ text }) => text !== undefined))?.folder;
  };
}
