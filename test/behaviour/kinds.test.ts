// Blocks, small helpers, other kinds of item, and code that only looks alike.

import { describe, expect, test } from "bun:test";
import { groupsOf } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { QUIET, scenarios } from "../support/scenario.ts";
import { crate, edited, snippet } from "../support/snippets.ts";

cleanUpProjects();

const BLOCK = `    let mut stops = Vec::new();
    for (number, record) in timetable.lines().enumerate().skip(1) {
        let (station, clock) = record.rsplit_once('@').ok_or(format!("row {} has no time", number))?;
        let (hours, minutes) = clock.trim().split_at(2);
        let hours: u32 = hours.parse().map_err(|_| format!("bad hour at {}", station))?;
        let minutes: u32 = minutes.parse().map_err(|_| format!("bad minute at {}", station))?;
        if hours > 27 || minutes > 59 {
            return Err(format!("{} is not on the clock", clock));
        }
        stops.push((station.trim().to_uppercase(), hours * 60 + minutes));
    }
`;
const poster = (block) => `pub fn poster(timetable: &str, columns: usize) -> Result<String, String> {
    let rule = "=".repeat(columns.clamp(20, 120));
${block}    let mut sheet = format!("{rule}\\nDEPARTURES\\n{rule}\\n");
    sheet.extend(stops.iter().map(|stop| format!("{:.<30}{:>5}\\n", stop.0, stop.1)));
    if let Ok(sponsor) = std::fs::read_to_string("/etc/atlas/sponsor.txt") {
        for slogan in sponsor.split_terminator(';').take(3) {
            sheet.push_str(&format!("{:^width$}\\n", slogan.to_ascii_lowercase(), width = columns));
        }
    }
    let pages = sheet.matches('\\n').count().div_ceil(66);
    match pages {
        0 | 1 => sheet.insert(0, '★'),
        2..=4 => sheet.insert_str(0, "(please turn over)"),
        _ => return Err(String::from("this would not fit on the wall")),
    }
    Ok(sheet)
}
`;
const longestWait = (block) => `pub fn longest_wait(file: &std::path::Path) -> Result<Option<u32>, String> {
    let bytes = std::fs::read(file).map_err(|cause| cause.to_string())?;
    let timetable = String::from_utf8_lossy(&bytes);
    eprintln!("measuring {}", file.display());
${block}    stops.dedup();
    let gaps = stops.windows(2).map(|pair| pair[1].1.abs_diff(pair[0].1));
    let mut histogram = std::collections::BTreeMap::<u32, usize>::new();
    gaps.for_each(|gap| *histogram.entry(gap / 5 * 5).or_default() += 1);
    let report = std::fs::File::create(file.with_extension("gaps")).map(std::io::BufWriter::new);
    if let (Ok(mut report), Some((shortest, _))) = (report, histogram.first_key_value()) {
        let _ = std::io::Write::write_all(&mut report, &shortest.to_le_bytes());
    }
    histogram.retain(|bucket, seen| *seen > 1 || *bucket < 240);
    Ok(histogram.into_keys().next_back())
}
`;
const notify = (
  block,
) => `pub fn notify(timetable: &str, pager: &std::sync::mpsc::Sender<String>) -> Result<(), String> {
    std::thread::sleep(std::time::Duration::from_millis(40));
    if std::env::var_os("ATLAS_MUTE").is_some() {
        return Ok(());
    }
${block}    while let Some((terminus, _)) = stops.pop() {
        pager.send(terminus).expect("the pager listens");
    }
    let bell = std::process::Command::new("chime").arg("--twice").stdout(std::process::Stdio::null()).status();
    let stamp = std::time::UNIX_EPOCH.elapsed().map_or(0, |age| age.as_secs());
    if bell.is_err() && stamp % 86_400 > 6 * 3600 {
        std::thread::Builder::new().name("beep".into()).spawn(|| print!("BEEP")).ok();
    }
    SENT.fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    LAST.lock().unwrap().replace(std::time::Instant::now());
    Ok(())
}
`;
const NO_STOPS = "    let mut stops: Vec<(String, u32)> = Vec::new();\n";
const HELPER = `pub fn read_stops(timetable: &str) -> Result<Vec<(String, u32)>, String> {\n${BLOCK}    Ok(stops)\n}\n`;

const marker = (layer, icon) => `Marker {
    id: feature.id.wrapping_mul(31), layer: ${layer}, icon: ${icon},
    latitude: feature.north.to_degrees(), longitude: feature.east.to_degrees(),
    label: feature.tags.get("name").cloned().unwrap_or_default(),
    min_zoom: style.zoom.start, max_zoom: style.zoom.end, colour: style.palette[0],
    opacity: style.opacity.clamp(0.0, 1.0), anchor: Anchor::Bottom,
    tooltip: feature.tags.get("note").map(|note| note.trim().to_owned()), clickable: !style.frozen,
}`;
const layer = (name, kinds) => `pub fn draw_${name}(feature: &Feature, style: &Style, map: &mut Vec<Marker>) {
    match feature.kind {
${kinds.map((kind) => `        "${name}/${kind}" => map.push(${marker(`"${name}"`, `style.icon("${kind}")`)}),`).join("\n")}
        _ => (),
    }
}
`;
const LAYERS = "roads rails rivers parks shops schools ports peaks farms mines trails towers camps".split(" ");

describe("blocks", () =>
  scenarios({
    "a block pasted between functions with different jobs": {
      modules: { print: poster(BLOCK) },
      steps: [
        [
          { gaps: longestWait(BLOCK) },
          ["gaps:longest_wait ~ print:poster"],
          {
            advice: "extract the block into a shared helper",
            places: [
              { start_line: 5, end_line: 15 },
              { start_line: 3, end_line: 13 },
            ],
          },
        ],
      ],
    },
    "a helper's body pasted into a larger function": {
      modules: { stops: HELPER },
      steps: [
        [
          { gaps: longestWait(BLOCK) },
          ["gaps:longest_wait ~ stops:read_stops"],
          { advice: "call `crate::stops::read_stops` in place of this block" },
        ],
      ],
    },
    "a new helper that restates an old block, until the block calls it": {
      modules: { print: poster(BLOCK) },
      steps: [
        [
          { stops: HELPER },
          ["stops:read_stops ~ print:poster"],
          { advice: "call `crate::stops::read_stops` in place of the block in `print::poster`" },
        ],
        [{ print: poster("    let stops = crate::stops::read_stops(timetable)?;\n") }, QUIET],
      ],
    },
    "each old occurrence excuses one": {
      modules: { print: poster(BLOCK), gaps: longestWait(BLOCK), pager: notify(NO_STOPS) },
      steps: [
        [
          {
            gaps: null,
            waits: edited(longestWait(edited(BLOCK, "27", "29")), "longest_wait", "worst_gap"),
            print: poster(edited(BLOCK, "27", "29")),
          },
          QUIET,
        ],
        [{ pager: notify(edited(BLOCK, "27", "29")) }, ["pager:notify ~ print:poster, waits:worst_gap"]],
      ],
    },
    "an old block moved to another function": {
      modules: { print: poster(BLOCK), gaps: longestWait(BLOCK), pager: notify(NO_STOPS) },
      steps: [[{ gaps: longestWait(NO_STOPS), pager: notify(BLOCK) }, QUIET]],
    },
    "a helper extracted from one of two old blocks": {
      modules: { print: poster(BLOCK), gaps: longestWait(BLOCK) },
      steps: [[{ stops: HELPER, print: poster("    let stops = crate::stops::read_stops(timetable)?;\n") }, QUIET]],
    },
    "an allowed block": {
      modules: { print: poster(BLOCK) },
      steps: [[{ gaps: longestWait(`    // precedent: allow night trains will differ\n${BLOCK}`) }, QUIET]],
    },
    "the eightieth copy of a struct literal is one item that names the helper": {
      modules: {
        marker: `pub fn marker_for(feature: &Feature, style: &Style, layer: &'static str, icon: Icon) -> Marker {\n${marker("layer", "icon")}\n}\n`,
        ...Object.fromEntries(
          LAYERS.map((name) => [name, layer(name, ["main", "minor", "old", "planned", "closed", "private"])]),
        ),
      },
      steps: [
        [
          { lakes: layer("lakes", ["salt"]) },
          [expect.stringMatching(/^lakes:draw_lakes ~ .*marker:marker_for/)],
          { advice: expect.stringContaining("call `crate::marker::marker_for`") },
        ],
      ],
    },
  }));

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
    "one item in two files that exclusive conditions declare": {
      files: {
        ...crate({}),
        "src/lib.rs": "#[cfg(unix)]\nmod posix;\n#[cfg(windows)]\nmod win;\n",
        "src/posix.rs": log,
      },
      steps: [[(project) => project.write({ "src/win.rs": log }), QUIET]],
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

test("an allow comment above a block covers all of the block, in a scan too", () => {
  const project = new Project(crate({ print: poster(BLOCK), gaps: longestWait(BLOCK) }));
  const [{ places }] = groupsOf(project, ["scan"]);
  expect(places.map((place) => place.end_line - place.start_line + 1)).toEqual([11, 11]);
  project.write({ "src/gaps.rs": longestWait(`    // precedent: allow night trains will differ\n${BLOCK}`) });
  expect(groupsOf(project, ["scan"])).toEqual([]);
});
