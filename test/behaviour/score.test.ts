// What the score prefers, and which place leads a group.

import { expect, test } from "bun:test";
import { groupsOf, succeed, summary } from "../support/answers.ts";
import { cleanUpProjects, Project } from "../support/project.ts";
import { crate, snippet, statementsOf } from "../support/snippets.ts";

cleanUpProjects();

function groupsAfter(before, added, settings = {}) {
  const project = new Project({ ...crate(before), ...settings });
  succeed(project, ["start", "--no-watch"]);
  return groupsOf(project.write(crate({ ...before, ...added })));
}

const LOW_BAR = { "precedent.yaml": "min_score: 0.1\n" };

const lookup = (name, query) => `pub fn ${name}(store: &Store, zoom: u8) -> Result<Vec<Row>> {
    let mut statement = store.connection.prepare("${query}")?;
    statement.query_map([zoom], Row::read)?.collect()
}
`;
const TILES = `SELECT tile_column, tile_row, tile_data, fetched_at FROM tiles JOIN sources ON sources.id = tiles.source_id
    WHERE zoom_level = ?1 AND sources.is_enabled AND fetched_at > sources.changed_at ORDER BY tile_column, tile_row`;
const LABELS = `SELECT caption, anchor_x, anchor_y, priority FROM labels LEFT JOIN styles USING (style_name)
    WHERE smallest_zoom <= ?1 AND NOT hidden GROUP BY caption HAVING count(*) = 1 ORDER BY priority DESC LIMIT 500`;

test("the text of a long query decides whether two lookups are one", () => {
  const maps = lookup("fresh_tiles", TILES);
  const [other, edited] = [LABELS, TILES.replace("tile_row, tile_data", "tile_row")].map(
    (query) => groupsAfter({ maps }, { charts: lookup("cached", query) }, LOW_BAR)[0].score,
  );
  expect(edited).toBeGreaterThan(other + 0.25);
});

test("a type with the name of another needs only half of its fields", () => {
  const fields = { a: "pub source_url: Url,", b: "pub attribution: Credit,", c: "pub largest_zoom: Zoom," };
  const maps = `pub struct TileSource { ${fields.a} ${fields.b} ${fields.c} pub retina: Scale }\n`;
  const other = (name) => `pub struct ${name} { ${fields.c} pub token: Secret, ${fields.b} ${fields.a} }\n`;
  expect(groupsAfter({ maps }, { charts: other("Layer") }, LOW_BAR)).toEqual([]);
  expect(summary(groupsAfter({ maps }, { charts: other("TileSource") }, LOW_BAR))).toEqual([
    "charts:TileSource ~ maps:TileSource",
  ]);
});

test("an old place too weak to be reported is listed, and does not lead", () => {
  const copy = snippet("median");
  const before = { stats: copy.replace("median", "middle").replaceAll("f64", "f32").replace("total_cmp", "rank") };
  const [{ score }] = groupsAfter(before, { charts: copy });
  const settings = { "precedent.yaml": `min_score: ${score + 0.002}\n` };
  const [{ places, type }] = groupsAfter(before, { charts: copy, maps: copy }, settings);
  expect([type, ...places.map((place) => place.new)]).toEqual([1, true, true, false]);
});

test("a pasted block is listed in an old twin of its function too", () => {
  const block = `{\n${statementsOf("checksum")}\n};\n`;
  const host = (name, inner) => snippet(name).replace("{\n", `{\n${inner}`);
  const long = (inner) => host("edit_distance", `{\n${statementsOf("split_row")}\n};\n${inner}`);
  const before = { maps: long(block), charts: long(""), links: host("reachable", block) };
  const groups = groupsAfter(before, { charts: long(block) });
  expect(summary(groups)).toEqual(["charts:edit_distance ~ links:reachable, maps:edit_distance"]);
});
