// What counts as introduced, when the agent edits files and leaves git alone.

import { describe } from "bun:test";
import { cleanUpProjects } from "../support/project.ts";
import { move, QUIET, replaceIn, scenarios } from "../support/scenario.ts";
import { crate, edited, snippet, WORKSPACE } from "../support/snippets.ts";

cleanUpProjects();

const median = snippet("median");
const roman = snippet("roman");
const frame = snippet("read_frame");
const guarded = (text) =>
  edited(
    text,
    "    ordered.sort_by",
    '    assert!(ordered.len() < 1 << 20, "too many readings");\n    ordered.sort_by',
  );
const delegate = "pub fn median(readings: &[f64]) -> Option<f64> {\n    crate::maths::middle_value(readings)\n}\n";
const TWICE = { stats: median, charts: median };

describe("reported", () =>
  scenarios({
    "an exact copy, however it is laid out and named": {
      modules: { stats: median },
      steps: [
        [{}, QUIET],
        [
          { charts: `${roman}\n/// The middle.\n#[inline]\n${median}` },
          ["charts:median ~ stats:median"],
          {
            type: 1,
            overlap: 1,
            places: [
              { path: "src/charts.rs", start_line: 18, end_line: 30, name: "charts::median", new: true },
              { path: "src/stats.rs", start_line: 1, end_line: 13, name: "stats::median", new: false },
            ],
          },
        ],
        [
          { charts: edited(snippet("median", { median: "middle" }), "let centre =", "// Rounds down.\nlet\n centre=") },
          ["charts:middle ~ stats:median"],
          { type: 1, overlap: 1 },
        ],
      ],
    },
    "a copy with its locals renamed": {
      modules: { stats: median },
      steps: [
        [
          { charts: snippet("median", { median: "typical", readings: "points", ordered: "ranked", centre: "half" }) },
          ["charts:typical ~ stats:median"],
          { type: 2 },
        ],
      ],
    },
    "an edited copy": {
      modules: { stats: median },
      steps: [
        [{ charts: guarded(snippet("median", { median: "typical" })) }, ["charts:typical ~ stats:median"], { type: 3 }],
      ],
    },
    "a copy within one file, even above the original": {
      modules: { stats: median + roman },
      steps: [
        [{ stats: snippet("roman", { roman: "numeral_of" }) + median + roman }, ["stats:numeral_of ~ stats:roman"]],
      ],
    },
    "a third copy": {
      modules: TWICE,
      steps: [[{ alerts: median }, ["alerts:median ~ charts:median, stats:median"]]],
    },
    "two new functions that match each other": {
      modules: { stats: median },
      steps: [
        [{ covers: roman }, QUIET],
        [{ clocks: snippet("roman", { roman: "dial_mark" }) }, ["clocks:dial_mark, covers:roman ~"]],
      ],
    },
    "a move that leaves a copy, once": {
      modules: { stats: median + roman },
      steps: [
        [
          { stats: roman, maths: median, charts: snippet("median", { median: "typical" }) },
          ["charts:typical ~ maths:median"],
        ],
      ],
    },
    "an edited function whose old code lives on under another name": {
      modules: { stats: median },
      steps: [
        [
          { stats: guarded(median), legacy: snippet("median", { median: "old_median" }) },
          ["legacy:old_median ~ stats:median"],
        ],
      ],
    },
    "an old function filled with existing code": {
      modules: {
        stats: median,
        charts: 'pub fn typical(readings: &[f64]) -> Option<f64> {\n    todo!("{readings:?}")\n}\n',
      },
      steps: [[{ charts: snippet("median", { median: "typical" }) }, ["charts:typical ~ stats:median"]]],
    },
    "one group for each piece of code": {
      modules: { stats: median, covers: roman },
      steps: [
        [
          { charts: median + roman + frame, alerts: snippet("median", { median: "level" }), trends: median },
          ["alerts:level, charts:median, trends:median ~ stats:median", "charts:roman ~ covers:roman"],
        ],
      ],
    },
    "a copied method, and a function nested in another": {
      modules: { stats: median, covers: roman },
      steps: [
        [
          { charts: `pub struct Chart;\nimpl Chart {\n${median}}\npub fn title() {\n${roman}}\n` },
          ["charts:median ~ stats:median", "charts:roman ~ covers:roman"],
        ],
      ],
    },
    "a copy, until the advice is followed": {
      modules: { maths: snippet("median", { median: "middle_value" }) },
      steps: [
        [{ charts: median }, ["charts:median ~ maths:middle_value"]],
        [{ charts: delegate }, QUIET],
      ],
    },
    "a copy, until the original is deleted": {
      modules: { stats: median },
      steps: [
        [{ charts: median }, ["charts:median ~ stats:median"]],
        [{ stats: null }, QUIET],
      ],
    },
  }));

describe("quiet", () =>
  scenarios({
    "a function moved, renamed and edited": {
      modules: { stats: median + roman, charts: median },
      steps: [
        [{ stats: roman, maths: median }, QUIET],
        [{ maths: snippet("median", { median: "middle" }) }, QUIET],
        [{ maths: null, figures: guarded(snippet("median", { median: "typical" })) }, QUIET],
      ],
    },
    "both old copies moved and edited at once": {
      modules: TWICE,
      steps: [[{ stats: null, charts: null, figures: guarded(median), plots: guarded(median) }, QUIET]],
    },
    "a function turned into a method": {
      modules: TWICE,
      steps: [
        [{ charts: `pub struct Chart;\nimpl Chart {\n${edited(median, "(readings:", "(&self, readings:")}}\n` }, QUIET],
      ],
    },
    "a file, a module and a crate moved": {
      files: { "Cargo.toml": WORKSPACE, ...crate(TWICE, { folder: "crates/one/" }) },
      steps: [
        [(project) => move(project, "crates/one/src/stats.rs", "crates/one/src/stats/mod.rs"), QUIET],
        [
          (project) => {
            move(project, "crates/one/src/charts.rs", "crates/one/src/plots.rs");
            replaceIn(project, "crates/one/src/lib.rs", "charts", "plots");
          },
          QUIET,
        ],
        [
          (project) => replaceIn(move(project, "crates/one", "crates/two"), "crates/two/Cargo.toml", "atlas", "globe"),
          QUIET,
        ],
      ],
    },
    "comments, a formatter's pass and other line ends": {
      modules: { serial: frame, radio: frame },
      steps: [
        [{ serial: `//! Frames.\n\n/// Blocks.\n${edited(frame, "?;", "?; /* may be cut short */")}` }, QUIET],
        [
          {
            radio: edited(
              edited(edited(frame, ", ceiling: u16)", ",\nceiling: u16,\n)"), "    ", "\t"),
              "]]);",
              "],],);",
            ),
          },
          QUIET,
        ],
        [{ serial: edited(frame, "\n", "\r\n"), radio: `\uFEFF${frame.trimEnd()}` }, QUIET],
      ],
    },
    "one, then all copies of an old duplicate edited": {
      modules: TWICE,
      steps: [
        [{ stats: guarded(median) }, QUIET],
        [{ charts: guarded(median) }, QUIET],
        [{ stats: edited(guarded(median), "20", "24"), charts: edited(guarded(median), "20", "24") }, QUIET],
      ],
    },
    "old copies made more alike": {
      modules: { stats: median, charts: edited(guarded(median), "f64::total_cmp", "|a, b| a.partial_cmp(b).unwrap()") },
      steps: [[{ charts: median }, QUIET]],
    },
    "a helper extracted from some old copies, then from all": {
      modules: { ...TWICE, alerts: median },
      steps: [
        [{ maths: snippet("median", { median: "middle_value" }), stats: delegate, charts: delegate }, QUIET],
        [{ alerts: delegate }, QUIET],
      ],
    },
    "a file repaired that had open brackets": {
      modules: {
        stats: median,
        charts: edited(roman, "    Ok(numeral)\n}", "    Ok(") + edited(median, "cmp);", "cmp;"),
      },
      steps: [
        [{}, QUIET],
        [{ charts: roman + median }, QUIET],
      ],
    },
    "a file repaired that had an open string or comment": {
      modules: { stats: median, charts: `const TITLE: &str = "open;\n${median}`, alerts: `/* open\n${median}` },
      steps: [[{ charts: `const TITLE: &str = "open";\n${median}`, alerts: `/* open */\n${median}` }, QUIET]],
    },
    "a file broken and mended in mid-session": {
      modules: TWICE,
      steps: [
        [{ charts: median.slice(0, 200) }, QUIET],
        [{ charts: median }, QUIET],
      ],
    },
    "an allowed copy, with attributes below the comment or above it": {
      modules: { stats: median },
      steps: [
        [{ charts: `// precedent: allow charts will weigh their points\n#[inline]\n${median}` }, QUIET],
        [{ charts: `#[inline]\n// precedent: allow charts will weigh their points\n${median}` }, QUIET],
        [{ charts: `// precedent: allow this one only\n${roman}${median}` }, ["charts:median ~ stats:median"]],
      ],
    },
  }));
