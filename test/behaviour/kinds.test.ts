// Units other than plain functions, and those that only look alike.

import { describe } from "bun:test";
import { cleanUpProjects } from "../support/project.ts";
import { QUIET, scenarios } from "../support/scenario.ts";
import { crate, edited, snippet } from "../support/snippets.ts";

cleanUpProjects();

const list = (name, words) =>
  `pub const ${name}: &[&str] = &[${words
    .split(" ")
    .map((word) => `"${word}"`)
    .join(", ")}];\n`;
const PROJECTIONS =
  "mercator robinson mollweide albers lambert bonne cassini gnomonic sinusoidal winkel eckert aitoff hammer peters miller stereographic";
const WINDS =
  "bora mistral sirocco foehn chinook harmattan levante meltemi zonda pampero khamsin tramontane gregale haboob buran libeccio";
const MACRO = `macro_rules! cached {
    ($store:expr, $key:expr, $make:expr) => {{
        let mut guard = $store.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        if guard.len() > 4096 {
            guard.clear();
        }
        guard.entry($key.to_owned()).or_insert_with(|| std::sync::Arc::new($make)).clone()
    }};
}
`;
const record = (name, fields) =>
  `#[derive(Default)]\npub struct ${name} {\n${fields
    .split(" ")
    .map((field) => `    #[serde(default)]\n    pub ${field}: Option<String>,\n`)
    .join("")}}\n`;
const TILE = "source_url attribution projection tile_format api_key cache_folder user_agent subdomains fallback_url";
const table = (name, rows) =>
  `pub fn ${name}(key: &str) -> Option<&'static str> {\n    match key {\n${rows
    .split(" ")
    .map((row) => `        "${row.replace("=", '" => Some("')}"),\n`)
    .join("")}        _ => None,\n    }\n}\n`;
const CAPITALS =
  "fr=Paris de=Berlin es=Madrid it=Rome pt=Lisbon at=Vienna ie=Dublin fi=Helsinki gr=Athens ee=Tallinn lv=Riga mt=Valletta";
const TINY = `pub fn terminal_width() -> usize {
    let declared = std::env::var("COLUMNS").ok().and_then(|text| text.trim().parse::<usize>().ok());
    declared.filter(|width| (20..=500).contains(width)).unwrap_or(80)
}
`;

describe("other units", () =>
  scenarios({
    "a constant, but not another list of the same length": {
      modules: { maps: list("PROJECTIONS", PROJECTIONS) },
      steps: [
        [{ weather: list("WINDS", WINDS) }, QUIET],
        [{ flags: list("KNOWN", PROJECTIONS) }, ["flags:KNOWN ~ maps:PROJECTIONS"]],
      ],
    },
    "a macro": {
      modules: { tiles: MACRO },
      steps: [[{ fonts: edited(MACRO, "cached", "remembered") }, ["fonts:remembered ~ tiles:cached"]]],
    },
    "a struct, but not other fields of the same shape": {
      modules: { tiles: record("TileSource", TILE) },
      steps: [
        [
          { ships: record("Vessel", "call_sign flag_state home_port hull builder owner insurer class_society cargo") },
          QUIET,
        ],
        [{ export: record("TileSource", TILE) }, ["export:TileSource ~ tiles:TileSource"]],
      ],
    },
    "a table, but not other entries of the same shape": {
      modules: { cities: table("capital", CAPITALS) },
      steps: [
        [
          {
            metals: table(
              "element",
              "Fe=iron Cu=copper Ag=silver Au=gold Pb=lead Sn=tin Zn=zinc Ni=nickel Co=cobalt Ti=titanium Hg=mercury W=tungsten",
            ),
          },
          QUIET,
        ],
        [{ seats: table("seat_of", CAPITALS) }, ["seats:seat_of ~ cities:capital"]],
      ],
    },
    "a tiny helper word for word, but not tiny ones of one shape": {
      modules: {
        screen: `${TINY}pub fn tallest(peaks: &[Peak]) -> u32 {\n    peaks.iter().map(|peak| peak.height()).max().unwrap_or(0)\n}\n`,
      },
      steps: [
        [
          {
            fares:
              "pub fn cheapest(trips: &[Trip]) -> u64 {\n    trips.iter().map(|trip| trip.fare()).min().unwrap_or(1)\n}\n",
          },
          QUIET,
        ],
        [{ help: edited(TINY, "terminal_width", "line_length") }, ["help:line_length ~ screen:terminal_width"]],
      ],
    },
    "the same job in other code, but not another job under the same name": {
      modules: { themes: snippet("parse_colour"), covers: snippet("roman", { roman: "render" }) },
      steps: [
        [{ cells: snippet("split_row", { split_row: "render" }) }, QUIET],
        [
          {
            badges: `pub fn parse_colour(code: &str) -> Option<[u8; 3]> {
    let digits = code.trim().strip_prefix('#').filter(|rest| matches!(rest.len(), 3 | 6))?;
    let width = digits.len() / 3;
    let mut channels = [0; 3];
    for (index, channel) in channels.iter_mut().enumerate() {
        let value = u8::from_str_radix(digits.get(index * width..(index + 1) * width)?, 16).ok()?;
        *channel = if width == 1 { value * 0x11 } else { value };
    }
    Some(channels)
}
`,
          },
          ["badges:parse_colour ~ themes:parse_colour"],
          { type: 4 },
        ],
      ],
    },
  }));

const impls = (name) => `pub struct ${name}(pub u32);
impl From<u32> for ${name} {
    fn from(number: u32) -> Self {
        Self(number)
    }
}
impl std::fmt::Display for ${name} {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "#{}", self.0)
    }
}
`;
const bearing = (name) => `pub struct ${name}(pub f64);
impl std::fmt::Display for ${name} {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let seconds = (self.0.abs() * 3600.0).round() as u64;
        write!(out, "{}°{:02}′", seconds / 3600, seconds / 60 % 60)?;
        if out.alternate() && seconds % 60 != 0 {
            write!(out, "{:02}″", seconds % 60)?;
        }
        out.write_str(if self.0.is_sign_negative() { " W" } else { " E" })
    }
}
`;
const unitTest = (name, call, given, wanted) => `#[cfg(test)]
mod tests {
    #[test]
    fn ${name}() {
        let given = [${given}];
        let answers = given.map(|each| super::${call}(each));
        assert_eq!(answers.len(), 2);
        assert_eq!(answers, [${wanted}]);
    }
}
`;
const log = snippet("newest_log");

describe("code that has to be alike", () =>
  scenarios({
    "small impls of one trait, but not a long one": {
      modules: { roads: impls("RoadId"), angles: bearing("Longitude") },
      steps: [
        [{ rails: impls("RailId"), ports: impls("PortId") }, QUIET],
        [
          { compass: bearing("Heading") },
          ["compass:fmt ~ angles:fmt"],
          { advice: "`angles::Longitude::fmt` belongs to an impl of `Display`: extract a shared helper" },
        ],
      ],
    },
    "one item under exclusive conditions, but not two under the same": {
      modules: { logs: `#[cfg(unix)]\n${log}` },
      steps: [
        [{ logs: `#[cfg(unix)]\n${log}#[cfg(not(unix))]\n${edited(log, '"log"', '"txt"')}` }, QUIET],
        [{ logs: `#[cfg(unix)]\n${log}`, crashes: `#[cfg(unix)]\n${log}` }, ["crashes:newest_log ~ logs:newest_log"]],
      ],
    },
    "one item in two files that exclusive conditions declare, unless it is long and the same": {
      files: {
        ...crate({}),
        "src/lib.rs": "#[cfg(unix)]\nmod posix;\n#[cfg(windows)]\nmod win;\n",
        "src/posix.rs": log,
      },
      steps: [
        [(project) => project.write({ "src/win.rs": edited(log, '"log"', '"txt"') }), QUIET],
        [(project) => project.write({ "src/win.rs": log }), ["win:newest_log ~ posix:newest_log"]],
      ],
    },
    "tests of one shape, but not a copied test helper": {
      files: {
        ...crate({
          covers: snippet("roman") + unitTest("subtracts", "roman", "4, 90", 'Ok("IV".into()), Ok("XC".into())'),
        }),
        "tests/rotation.rs": log,
      },
      steps: [
        [
          {
            themes:
              snippet("parse_colour") + unitTest("widens", "parse_colour", '"#fff", "red"', "Some([255; 3]), None"),
          },
          QUIET,
        ],
        [
          (project) => project.write({ "tests/cleanup.rs": log }),
          ["tests/cleanup:newest_log ~ tests/rotation:newest_log"],
        ],
      ],
    },
  }));
