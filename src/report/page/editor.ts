// Links that open a place in the reader's editor. The reader says where the project is, and only the browser keeps it.

import type { Place } from "../../code/findings.ts";
import { locationOf } from "../wording.ts";
import { button, byId, element } from "./dom.ts";

const dialog = byId<HTMLDialogElement>("editor-dialog");
const [rootField, editorField] = [byId<HTMLInputElement>("root"), byId<HTMLSelectElement>("editor")];

let setting: { root: string; scheme: string } | undefined;

export function startEditor(project: string, onChange: () => void): void {
  const key = `precedent editor ${project}`;
  const takeFields = (): void => {
    // A select takes only the values that it offers, so no stored text becomes a link's scheme.
    const [root, scheme] = [rootField.value.trim(), editorField.value];
    setting = root && scheme ? { root, scheme } : undefined;
  };
  const save = (): void => {
    takeFields();
    withStorage((storage) => (setting ? storage.setItem(key, JSON.stringify(setting)) : storage.removeItem(key)));
    dialog.close();
    onChange();
  };
  withStorage((storage) => {
    const { root = "", scheme = editorField.value } = JSON.parse(storage.getItem(key) ?? "{}");
    [rootField.value, editorField.value] = [root, scheme];
    takeFields();
  });
  byId("editor-form").addEventListener("submit", save);
  byId("editor-cancel").addEventListener("click", () => dialog.close());
  byId("editor-forget").addEventListener("click", () => {
    rootField.value = "";
    save();
  });
}

export function editorButton(): HTMLElement {
  return button("editor", [setting ? "Editor…" : "Open in editor…"], () => dialog.showModal());
}

/** Plain text until the reader has said where the project is. */
export function locationLink(place: Place): HTMLElement {
  if (!setting) return element("span", "location", [locationOf(place)]);
  const root = setting.root.replace(/^[a-z]:.*/i, (windows) => `/${windows.replaceAll("\\", "/")}`).replace(/\/+$/, "");
  const path = encodeURI(`${root}/${place.path}`.toWellFormed()).replace(/[?#]/g, encodeURIComponent);
  const link = element("a", "location", [locationOf(place)]);
  return Object.assign(link, {
    href: `${setting.scheme}://file${path}:${place.startLine}`,
    title: "Open in the editor",
  });
}

/** Where storage is denied or damaged, the setting lasts as long as the page. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}
