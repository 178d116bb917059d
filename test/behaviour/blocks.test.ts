// Blocks that repeat another block or the body of a helper.

import { describe, expect, test } from "bun:test";
import { groupsOf } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { QUIET, scenarios } from "../support/scenario.ts";
import { crate, edited } from "../support/snippets.ts";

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
          {
            advice:
              "if its parameters and result cover the difference, call `crate::stops::read_stops` in place of this block",
          },
        ],
      ],
    },
    "a new helper that restates an old block, until the block calls it": {
      modules: { print: poster(BLOCK) },
      steps: [
        [
          { stops: HELPER },
          ["stops:read_stops ~ print:poster"],
          {
            advice:
              "if its parameters and result cover the difference, call `crate::stops::read_stops` in place of the block in `print::poster`",
          },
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

test("an allow comment above a block covers all of the block, in a scan too", () => {
  const project = new Project(crate({ print: poster(BLOCK), gaps: longestWait(BLOCK) }));
  const [{ places }] = groupsOf(project, ["scan"]);
  expect(places.map((place) => place.end_line - place.start_line + 1)).toEqual([11, 11]);
  project.write({ "src/gaps.rs": longestWait(`    // precedent: allow night trains will differ\n${BLOCK}`) });
  expect(groupsOf(project, ["scan"])).toEqual([]);
});
