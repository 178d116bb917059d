import { expect, test } from "bun:test";
import { groupsOf, succeed } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate } from "../support/snippets.ts";

cleanUpProjects();

const HELPER = `
pub fn alert(code: u32, title: &str, detail: String, station: &Station, level: Level, area: Option<Area>) -> Alert {
    Alert {
        code,
        title: title.to_string(),
        detail,
        station_id: station.id,
        issued_at: station.clock.now(),
        level,
        area,
        acknowledged: false,
        repeats: 0,
        channels: Vec::new(),
        expires_at: None,
        supersedes: None,
        operator: None,
    }
}
`;

const WEATHER = ["gale", "frost", "flood", "hail", "fog", "heat", "surge", "smoke"];

function arm(kind, index) {
  return `
        Reading::${kind.toUpperCase()}(${kind}) => out.push(Alert {
            code: ${4100 + index * 7},
            title: "${kind} warning".to_string(),
            detail: describe_${kind}(&${kind}.peak_${kind}, ${index + 20}),
            station_id: station.id,
            issued_at: station.clock.now(),
            level: Level::L${index},
            area: ${index % 2 ? "None" : `Some(${kind}.${kind}_front.outline())`},
            acknowledged: false,
            repeats: 0,
            channels: Vec::new(),
            expires_at: None,
            supersedes: None,
            operator: None,
        }),`;
}

function dispatch(kinds) {
  return `pub fn raise(reading: &Reading, station: &Station, out: &mut Vec<Alert>) {
    match reading {${kinds.map(arm).join("")}
        _ => {}
    }
}
`;
}

test.each([
  ["one more arm", 5, 6],
  ["a new function of many arms", 0, 8],
])("a literal with other values than its helper's is one group that names the helper: %s", (_, before, after) => {
  const files = (arms) => crate({ alerts: HELPER, rules: arms ? dispatch(WEATHER.slice(0, arms)) : "" });
  const project = new Project(files(before));
  succeed(project, ["start", "--no-watch"]);
  const groups = groupsOf(project.write(files(after)));
  expect(groups.map(({ advice }) => advice)).toEqual([
    expect.stringMatching(/cover the difference, call `crate::alerts::alert` in place of this block$/),
  ]);
  expect(groups[0].places.filter((place) => place.new)).toHaveLength(after - before);
});

test("a literal that no helper builds is quiet", () => {
  const project = new Project(crate({ alerts: HELPER.replaceAll("supersedes", "follows"), rules: "" }));
  succeed(project, ["start", "--no-watch"]);
  const other = dispatch(["gale"]).replace(/(acknowledged|repeats|channels|expires_at|operator|issued_at)/g, "own_$1");
  expect(groupsOf(project.write({ "src/rules.rs": other }))).toEqual([]);
});
