// Small code that is a finding all the same, and code that is none although much of it repeats.

import { describe, expect, test } from "bun:test";
import { introduced, pairsIn, scanned } from "../support/detector.ts";

const found = async (before, change) => pairsIn(await introduced(before, change));

describe("one name and one body", () => {
  const wrapper = (name) => `pub fn ${name}() -> u64 {\n    crate::clock::ticks_since_boot()\n}\n`;
  const clock = "pub fn ticks_since_boot() -> u64 {\n    read_counter(7)\n}\n";
  const before = { "src/clock.rs": clock, "src/maps.rs": wrapper("uptime") };

  test("is a finding, though the function only passes on", async () => {
    expect(await found(before, { "src/charts.rs": wrapper("uptime") })).toEqual(["charts:uptime ~ maps:uptime"]);
  });

  test("is none under another name", async () => {
    expect(await found(before, { "src/charts.rs": wrapper("frame_stamp") })).toEqual([]);
  });

  test("is none where it is what a merge left of an old function", async () => {
    const old = { ...before, "src/charts.rs": "pub fn uptime() -> u64 {\n    read_counter(7)\n}\n" };
    expect(await found(old, { "src/charts.rs": wrapper("uptime") })).toEqual([]);
  });
});

describe("constants of one name", () => {
  const inTests = (line) => `#[cfg(test)]\nmod tests {\n    ${line}\n}\n`;
  const before = { "src/maps.rs": inTests("const TILE_LIMIT: usize = 48 * 1024;") };

  test("are a finding with one value, in tests too and whatever their type", async () => {
    const change = { "src/charts.rs": inTests("const TILE_LIMIT: u64 = 48 * 1024;") };
    expect(await found(before, change)).toEqual(["charts:TILE_LIMIT ~ maps:TILE_LIMIT"]);
  });

  test("are none with another", async () => {
    expect(await found(before, { "src/charts.rs": inTests("const TILE_LIMIT: usize = 300;") })).toEqual([]);
  });
});

describe("a short block", () => {
  const user = (name, work) => `pub fn ${name}(pen: &mut Pen, queue: Vec<Stroke>) {
    ${work}(pen, "${name}").${work}_twice();
    if !queue.is_empty() {
        pen.lift_off(Pressure::Light);
    }
    ${work}_done(${name.length}0, "${work}").${name}_logged();
}
`;
  const change = { "src/charts.rs": user("plot", "scale") };

  test("is no finding in a second place", async () => {
    expect(await found({ "src/maps.rs": user("trace", "project") }, change)).toEqual([]);
  });

  test("is one in a fourth", async () => {
    const before = { "src/maps.rs": user("trace", "project") + user("outline", "smooth") + user("shade", "blend") };
    expect(await found(before, change)).toEqual(["charts:plot ~ maps:outline, maps:shade, maps:trace"]);
  });
});

describe("a file of small items", () => {
  const gauge = (
    name,
    unit,
    last = "self.readings.clear();",
  ) => `pub struct ${name}Gauge { readings: Vec<${unit}>, paused: bool }
impl ${name}Gauge {
    pub fn latest(&self) -> Option<&${unit}> { self.readings.last() }
    pub fn pause(&mut self) { self.paused = true; }
}
impl Sampled for ${name}Gauge {
    fn sample_count(&self) -> usize { self.readings.len() }
    fn restart(&mut self) { ${last} }
}
impl Muted for ${name}Gauge {
    fn is_muted(&self) -> bool { self.paused || silence::everywhere() }
    fn muted_since(&self) -> Stamp { silence::began().rounded(Precision::Minute) }
}
`;
  const before = { "src/rain.rs": gauge("Rain", "Millimetres") };

  test("is a finding as a whole", async () => {
    const groups = await introduced(before, { "src/wind.rs": gauge("Wind", "Knots") });
    expect(groups.map((group) => group.partOfCopiedFile)).toEqual(Array(7).fill(true));
  });

  test("is none where it does work of its own", async () => {
    const own =
      'vane::recalibrate(Bearing::North, 360).expect("stuck vane"); gusts::forget_peak(anemometer::spin_down());';
    const groups = await introduced(before, { "src/wind.rs": gauge("Wind", "Knots", own) });
    expect(groups.filter((group) => group.partOfCopiedFile)).toEqual([]);
  });
});

describe("a library's scaffold", () => {
  const form = (name, ...texts) => `pub fn form() -> Dialog {
    Dialog::titled("${name}")
${texts.map((text) => `        .field(Input::labelled("${text}").hint("Type the ${text}").width(Length::Fill).focusable())`).join("\n")}
        .modal()
}
`;
  const before = { "src/trip.rs": form("Trip", "origin", "goal", "day") };

  test("is no finding with other text", async () => {
    expect(await found(before, { "src/meal.rs": form("Meal", "dish", "side", "drink") })).toEqual([]);
  });

  test("is one with the same", async () => {
    const change = { "src/flight.rs": form("Flight", "origin", "goal", "day") };
    expect(await found(before, change)).toEqual(["flight:form ~ trip:form"]);
  });
});

describe("migrations", () => {
  const step = (table) => `pub fn apply(db: &Connection) -> Result<()> {
    if !db.table_exists("${table}")? {
        db.begin_exclusive()?.create_audited("${table}", Audit::Full)?.commit_or_retry(3)?;
    }
    Ok(())
}
`;

  test("are no finding, though the same code elsewhere is", async () => {
    const pair = (folder) =>
      found({ [`${folder}/001_maps.rs`]: step("maps") }, { [`${folder}/002_pins.rs`]: step("pins") });
    expect(await pair("src/migrations")).toEqual([]);
    expect(await pair("src/steps")).toEqual(["002_pins:apply ~ 001_maps:apply"]);
  });
});

describe("two like functions in one file", () => {
  const bound = (name, pick) => `pub fn ${name}(track: &Track) -> Option<Height> {
    track
        .points()
        .filter_map(|point| point.height)
        .${pick}()
}
`;
  const [lowest, highest] = [bound("lowest", "min"), bound("highest", "max")];

  test("are a finding if one was there, but not if they were written together", async () => {
    const change = { "src/track.rs": lowest + highest };
    expect(await found({ "src/track.rs": lowest }, change)).toEqual(["track:highest ~ track:lowest"]);
    expect(await found({ "src/track.rs": "" }, change)).toEqual([]);
  });

  test("are none if each is one short line", async () => {
    const [first, second] = [lowest, highest].map((text) => text.replace(/\s+\./g, "."));
    expect(await found({ "src/track.rs": first }, { "src/track.rs": first + second })).toEqual([]);
  });
});

describe("a class", () => {
  const timer = (name, stop = "self.laps.append(clock.now() - self.began)") => `class ${name}(Timer):
    def __init__(self, label):
        self.label = label
        self.laps = []

    def start(self):
        self.began = clock.now()

    def stop(self):
        ${stop}

    def slowest(self):
        return max(self.laps, default=0)
`;
  const before = { "pkg/render.py": timer("RenderTimer") };

  test("that was copied with its methods is one finding", async () => {
    expect(await found(before, { "pkg/fetch.py": timer("FetchTimer") })).toEqual([
      "fetch:FetchTimer ~ render:RenderTimer",
    ]);
    expect(pairsIn(await scanned({ ...before, "pkg/fetch.py": timer("FetchTimer") }))).toHaveLength(1);
  });

  test("whose methods do other work is none", async () => {
    const stop =
      'telemetry.histogram("fetch", unit=Unit.SECONDS).observe(stopwatch.elapsed(self.label), tags=current_tags())';
    expect((await found(before, { "pkg/fetch.py": timer("FetchTimer", stop) })).join()).not.toContain("FetchTimer");
  });
});

test("an algorithm in the commonest words is a finding", async () => {
  const user = (name, source) => `def ${name}(root):
    rows = ${source}(root, "${name}").${source}_rows()
    found = set()
    kept = []
    for row in rows:
        if row not in found:
            found.add(row)
            kept.append(row)
    return ${name}_view(kept, ${name.toUpperCase()}_STYLE)
`;
  const before = { "pkg/tags.py": user("tags", "read_index") };
  expect(await found(before, { "pkg/hosts.py": user("hosts", "scan_network") })).toEqual(["hosts:hosts ~ tags:tags"]);
});

test("a stub inside a test is no finding, but the same function beside the tests is", async () => {
  const stub = (indent) =>
    ["def answer(request):", "    calls.append(request.url)", '    return Reply(status=204, body="")']
      .map((line) => `${indent}${line}\n`)
      .join("");
  const inside = (name) => `def test_${name}():\n${stub("    ")}    assert ${name}(answer)\n`;
  expect(await found({ "tests/test_a.py": inside("ping") }, { "tests/test_b.py": inside("purge") })).toEqual([]);
  expect(await found({ "tests/test_a.py": stub("") }, { "tests/test_b.py": stub("") })).toEqual([
    "test_b:answer ~ test_a:answer",
  ]);
});

test("a short block is found where it is added to code that two functions had in common", async () => {
  const send = (name, guard) => `pub fn ${name}(mail: &Mail, relay: &Relay) -> Result<()> {
    let envelope = Envelope::sealed(mail.sender(), mail.recipients()).stamped(clock::now());
    relay.greet(envelope.origin(), Greeting::Extended)?.upgrade_to_tls(Policy::Strict)?;
    ${guard}
    relay.transmit(envelope.headers(), mail.body().dot_stuffed())?.await_receipt(Patience::Long)?;
    relay.farewell(envelope.queue_id(), Farewell::Polite)
}
`;
  const guard = 'if mail.size() > relay.size_limit() {\n return Err(Bounce::too_large(mail.size(), "552"));\n }';
  const other = (text) =>
    send("resend", text).replace(
      "{\n",
      `{\n${["a", "b", "c", "d", "e", "f"].map((n) => `    prepare_${n}(Step::${n.toUpperCase()}x, "${n}${n}")?;\n`).join("")}`,
    );
  const before = { "src/send.rs": send("send", guard), "src/retry.rs": other("") };
  expect(await found(before, { "src/retry.rs": other(guard) })).toEqual(["retry:resend ~ send:send"]);
});

test("classes with the same fields are a finding only if their methods are not most of them", async () => {
  const fields = "  cursor = new Cursor(Origin.Top);\n  history = new UndoStack(250);\n  marks = new Bookmarks();\n";
  const editor = (...verbs) =>
    `export class Editor {\n${fields}${verbs.map((verb) => `  ${verb}(at) {\n    return ${verb}Range(at, "${verb}").${verb}All(${verb}Options(at), at.${verb}End, at.${verb}Start, ${verb}Limit(at));\n  }\n`).join("")}}\n`;
  const pair = (first, second) => found({ "src/text.ts": editor(...first) }, { "src/image.ts": editor(...second) });
  expect(await pair([], [])).toEqual(["image:Editor ~ text:Editor"]);
  expect(await pair(["indent", "wrap", "fold", "spell"], ["crop", "blur", "tint", "flip"])).toEqual([]);
});

test("what each file declares for itself by custom is no finding", async () => {
  const module = "import logging\n\nlogger = logging.getLogger(__name__)\n__all__ = []\n";
  expect(await found({ "pkg/maps.py": module }, { "pkg/charts.py": module })).toEqual([]);
});

test.each([
  [
    "py",
    (name, flags) =>
      `def add_parser(commands):\n    parser = commands.add_parser("${name}", help="Run ${name}")\n${flags.map((flag) => `    parser.add_argument("--${flag}", action="store_true", help="Turn ${flag} on")\n`).join("")}    parser.set_defaults(handler=run_${name})\n`,
  ],
  [
    "ts",
    (name, flags) =>
      `export function register(program) {\n  program.command("${name}").description("Run ${name}")\n${flags.map((flag) => `    .option("--${flag} <value>", "Sets ${flag}")\n`).join("")}    .showHelpAfterError().action(${name}Command);\n}\n`,
  ],
])("a command's options in a .%s file are a finding only if they are the same options", async (extension, command) => {
  const before = { [`cli/build.${extension}`]: command("build", ["watch", "minify", "verbose", "clean"]) };
  const add = (flags) => found(before, { [`cli/serve.${extension}`]: command("serve", flags) });
  expect(await add(["open", "secure", "reload", "public"])).toEqual([]);
  expect(await add(["watch", "minify", "verbose", "clean"])).toHaveLength(1);
});
