// What is on screen, and its place in the address: `#ID?search=…`. Reloading, Back and links all go through it.

export interface Filters {
  search: string;
  type: string;
  action: string;
  sort: string;
  production: string;
  /** A file or folder; empty for the whole project. */
  path: string;
}

export interface View extends Filters {
  /** The open group's id, or the start of it; empty for the first in the list. */
  id: string;
  /** Which of its copies is compared, from 1; empty for the first that the filters let through. */
  copy: string;
}

/** Browsers ignore or refuse a page that changes its address too often, as under a key that is held down. */
const LEAST_PAUSE_MS = 100;

let lastWrite = -LEAST_PAUSE_MS;
let pending: { timer: number; hash: string } | undefined;

export function readAddress(defaults: View): View {
  const [, id, query] = location.hash.match(/^#?([^?]*)\??(.*)$/) as string[];
  const given = new URLSearchParams(`id=${id}&${query}`);
  const view = Object.fromEntries(Object.entries(defaults).map(([key, value]) => [key, given.get(key) ?? value]));
  return { ...defaults, ...view, id: view.id.trim().toLowerCase() };
}

/** A step is one that Back undoes. */
export function writeAddress(view: View, defaults: View, isStep: boolean): void {
  const changed = Object.entries(view).filter(([key, value]) => key !== "id" && value !== defaults[key as keyof View]);
  const query = new URLSearchParams(changed).toString().replaceAll("%2F", "/");
  const hash = `#${encodeURIComponent(view.id)}${query && `?${query}`}`;
  if (isStep && pending) write(pending.hash, false);
  dropPendingWrite();
  if (hash === (location.hash || "#")) return;
  const wait = lastWrite + LEAST_PAUSE_MS - performance.now();
  if (isStep || wait <= 0) write(hash, isStep);
  else pending = { hash, timer: window.setTimeout(() => write(hash, false), wait) };
}

/** For when the reader has gone to another address. */
export function dropPendingWrite(): void {
  clearTimeout(pending?.timer);
  pending = undefined;
}

function write(hash: string, isStep: boolean): void {
  dropPendingWrite();
  lastWrite = performance.now();
  history[isStep ? "pushState" : "replaceState"](null, "", hash);
}
