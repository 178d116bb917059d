// Type 4: a helper that was written again in other words, and what only looks like that.

import { describe, expect, test } from "bun:test";
import { introduced, pairsIn, scanned } from "../support/detector.ts";
import { snippet } from "../support/snippets.ts";

const HELPER = `
/// Gives the folder for cached tiles: \`ATLAS_CACHE_DIR\`, else \`.atlas/tiles\` in the home folder.
pub fn tile_cache_dir() -> Option<PathBuf> {
    match std::env::var_os("ATLAS_CACHE_DIR") {
        Some(dir) => Some(PathBuf::from(dir)),
        None => dirs::home_dir().map(|home| home.join(".atlas").join("tiles")),
    }
}
`;
const REWRITE = `
/// Where downloaded tiles are cached.
fn storage_root() -> Option<PathBuf> {
    if let Ok(given) = std::env::var("ATLAS_CACHE_DIR") {
        return Some(given.into());
    }
    let mut root = dirs::home_dir()?;
    root.extend([".atlas", "tiles"]);
    Some(root)
}
`;
const PROJECT = `
--- src/lib.rs
pub mod paths; pub mod fetch; pub mod stats; pub mod prune;
--- src/paths.rs
${HELPER}
--- src/prune.rs
pub fn prune() { remove_older(crate::paths::tile_cache_dir(), 30); }
--- src/stats.rs
${snippet("median")}
--- src/fetch.rs
`;
const inFetch = async (code, before = PROJECT) => pairsIn(await introduced(before, `--- src/fetch.rs\n${code}`));

describe("the same job in other code", () => {
  test("is type 4, with the helper's signature and doc", async () => {
    const [group, ...others] = await introduced(PROJECT, `--- src/fetch.rs\n${REWRITE}`);
    expect(others).toEqual([]);
    expect(group).toMatchObject({ type: 4, action: "compare" });
    expect(group.places[1]).toMatchObject({
      name: "paths::tile_cache_dir",
      doc: expect.stringContaining("cached tiles"),
    });
  });

  test("is in a scan once", async () => {
    expect(pairsIn(await scanned(PROJECT + REWRITE))).toEqual(["~ fetch:storage_root, paths:tile_cache_dir"]);
  });

  test("is found with other line ends, at the same score", async () => {
    const score = async (ending) =>
      (await introduced(PROJECT, { "src/fetch.rs": REWRITE.replaceAll("\n", ending) }))[0].score;
    expect(await score("\r\n")).toBe(await score("\n"));
  });

  test("fills a stub", async () => {
    const stub = `${PROJECT}fn storage_root() -> Option<PathBuf> { todo!() }\n`;
    expect(await inFetch(REWRITE, stub)).toEqual(["fetch:storage_root ~ paths:tile_cache_dir"]);
  });

  test("leads with the shared helper, and not with a private copy of it", async () => {
    const before = `${PROJECT}--- src/stats.rs\n${HELPER.replace("pub fn tile_cache_dir", "fn cache_folder")}`;
    const [group] = await introduced(before, `--- src/fetch.rs\n${REWRITE}`);
    expect(group.places[1].name).toBe("paths::tile_cache_dir");
  });

  test.each([
    [
      "python",
      "py",
      'def mask_token(token: str) -> str:\n    """Hides a secret for logs, but for its last four characters."""\n    if len(token) <= 8:\n        return "********"\n    return "********" + token[-4:]\n',
      'def redact(secret: str) -> str:\n    """Masks a token so that a log shows only the last characters."""\n    tail = secret[-4:] if len(secret) > 8 else ""\n    return f"********{tail}"\n',
    ],
    [
      "typescript",
      "ts",
      '/** Hides a secret for logs, but for its last four characters. */\nexport function mask_token(token: string): string {\n  if (token.length <= 8) return "********";\n  return "********" + token.slice(-4);\n}\n',
      '/** Masks a token so that a log shows only the last characters. */\nconst redact = (secret: string): string => ["********", secret.length > 8 ? secret.substring(secret.length - 4) : ""].join("");\n',
    ],
  ])("is found in %s", async (_, extension, helper, rewrite) => {
    const groups = await introduced({ [`app/logs.${extension}`]: helper }, { [`app/auth.${extension}`]: rewrite });
    expect(pairsIn(groups)).toEqual(["auth:redact ~ logs:mask_token"]);
  });
});

describe("it is not the same job", () => {
  test("to call the helper", async () => {
    const caller = REWRITE.replace("let mut root", "let _known = crate::paths::tile_cache_dir()?;\n    let mut root");
    expect(await inFetch(caller)).toEqual([]);
  });

  test("to pass on to the helper under its own name", async () => {
    const wrapper = HELPER.replace(/ {4}match[\s\S]*/, "    crate::paths::tile_cache_dir()\n}\n");
    expect(await inFetch(wrapper)).toEqual([]);
    expect(await inFetch(REWRITE.replace("storage_root", "tile_cache_dir"))).toHaveLength(1);
  });

  test("to do the opposite", async () => {
    const pair = (verb, body) =>
      `/// Takes a tile's lock file.\npub fn ${verb}_tile(tile: &Tile) -> io::Result<()> {\n${body}\n}\n`;
    const before = `${PROJECT}--- src/stats.rs\n${pair("lock", 'File::create_new(tile.path().with_extension("lock")).map(drop)')}`;
    const body = 'let marker = tile.path().with_extension("lock");\nfs::write(marker, [])?;\nOk(())';
    expect(await inFetch(pair("unlock", body), before)).toEqual([]);
    expect(await inFetch(pair("claim", body), before)).toEqual(["fetch:claim_tile ~ stats:lock_tile"]);
  });

  test("to rewrite an old function that had the job already", async () => {
    const old = `${PROJECT}fn storage_root() -> Option<PathBuf> { settings().storage().or_else(|| fallback("tiles", 2)) }\n`;
    expect(await inFetch(REWRITE, old)).toEqual([]);
  });
});
