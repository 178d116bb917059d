// Reads a manifest's values. Any text is accepted: what is missing or of another type reads as empty.

export type Table = Record<string, unknown>;

const MOST_REMEMBERED = 4096;
const parsed = new Map<string, Table>();

export function parse(source: string): Table {
  let manifest = parsed.get(source);
  if (!manifest) {
    try {
      manifest = table(Bun.TOML.parse(source.replace(/^\uFEFF/, "")));
    } catch {
      // A manifest in mid-edit still marks a package with the usual targets.
      manifest = {};
    }
    if (parsed.size >= MOST_REMEMBERED) parsed.clear();
    parsed.set(source, manifest);
  }
  return manifest;
}

/** Cargo accepts some keys with `_` in place of `-`. */
export function field(values: Table, key: string): unknown {
  return values[key] ?? values[key.replaceAll("-", "_")];
}

export function table(value: unknown): Table {
  return typeof value === "object" && value !== null ? (value as Table) : {};
}

export function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function text(value: unknown): string | undefined {
  return typeof value === "string" ? value : undefined;
}

export function texts(value: unknown): string[] {
  return list(value).filter((each) => typeof each === "string");
}
