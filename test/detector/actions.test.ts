// The three actions, what `differs` quotes, and the ids of groups.

import { describe, expect, test } from "bun:test";
import { comparisonOf } from "../../src/code/findings.ts";
import { introduced, scanned } from "../support/detector.ts";
import { compared, comparedModules } from "../support/pairs.ts";
import { crate, edited, snippet } from "../support/snippets.ts";

const lamp = (name, word, parameters = "") => `pub fn ${name}(room: &str${parameters}) -> std::io::Result<bool> {
    let reply = std::process::Command::new("lampctl").args(["--room", room, ${word}]).output()?;
    let text = String::from_utf8_lossy(&reply.stdout);
    Ok(reply.status.success() && text.lines().any(|line| line.starts_with("ack")))
}\n`;
const DIM = lamp("dim_lamp", '"dim"');
const against = (copy, name, original = DIM, originalName = "dim_lamp") =>
  comparedModules(copy, original, { name, originalName });

describe("extract", () => {
  test("for siblings, with what becomes the parameter", async () => {
    expect(await against(lamp("flash_lamp", '"flash"'), "flash_lamp")).toMatchObject({
      action: "extract",
      advice: 'keep both, and extract a shared helper, with a parameter for `"flash"` or `"dim"`',
    });
  });

  test("for a copy that takes as a parameter what the original fixes", async () => {
    expect(await against(lamp("send", "order", ", order: &str"), "send")).toMatchObject({
      action: "extract",
      advice:
        '`original::dim_lamp` fixes `"dim"` where this takes `order`: make this one a shared helper, and have both use it',
    });
  });

  test("for one text over each module's own constants", async () => {
    const [copy, original] = ['"on"', '"off"'].map((word) => `const ORDER: &str = ${word};\n${lamp("send", "ORDER")}`);
    expect(await against(copy, "send", original, "send")).toMatchObject({
      action: "extract",
      difference: '`ORDER` is `"on"` here and `"off"` there',
      advice: "keep both, and extract a shared helper, with a parameter for `ORDER`",
    });
  });

  test("for a copy whose name says what it adds", async () => {
    const { action } = await against(lamp("dim_lamp_slowly", '"dim", "--slowly"'), "dim_lamp_slowly");
    expect(action).toBe("extract");
  });

  test("for a copy with a further parameter", async () => {
    const copy = edited(lamp("lower", '"dim"', ", strict: bool"), "Ok(reply", "Ok(!strict || reply");
    expect((await against(copy, "lower")).advice).toBe(
      "keep both, and extract a shared helper, with a parameter for `strict`",
    );
  });

  test("for an original that is never built with the copy", async () => {
    const { advice } = await against(`#[cfg(windows)]\n${lamp("lower", '"dim"')}`, "lower", `#[cfg(unix)]\n${DIM}`);
    expect(advice).toBe("`original::dim_lamp` is built only where this code is not: extract a shared helper");
  });

  test("for a blocking twin", async () => {
    const { action, advice } = await against(
      DIM,
      "dim_lamp",
      edited(edited(DIM, "fn", "async fn"), "output()", "output().await"),
    );
    expect([action, advice]).toEqual(["extract", expect.stringContaining("is async and this is not")]);
  });

  test("for one item under exclusive conditions", async () => {
    const { action, advice } = await against(`#[cfg(windows)]\n${DIM}`, "dim_lamp", `#[cfg(unix)]\n${DIM}`);
    expect([action, advice]).toEqual(["extract", expect.stringContaining("outside both conditions")]);
  });
});

describe("compare", () => {
  test("for names that differ only in words that any two writers might", async () => {
    const [copy, original] = [lamp("fetch_lamp", '"query"'), lamp("get_lamp", '"show"')];
    expect((await against(copy, "fetch_lamp", original, "get_lamp")).action).toBe("compare");
  });

  test("says so when there are more differences than it shows", async () => {
    const steps = ["a", "b", "c", "d", "e"].map((name) => `${name}(room);`).join("\n");
    expect(await against(edited(DIM, "    Ok(", `${steps}\nOk(`), "dim_lamp")).toMatchObject({
      difference: "adds `a(room)`; adds `b(room)`; adds `c(room)`; adds `d(room)`; and 1 more",
      advice: expect.stringMatching(/^read both/),
    });
  });

  test("for other code, on a condition and with no differences", async () => {
    const copy = "pub fn lower(name: String) -> bool { bus::publish(&[b'd'; 4], name.len()).is_some() }";
    expect(await against(copy, "lower")).toMatchObject({
      type: 4,
      action: "compare",
      difference: undefined,
      advice: "if it does this job, call `crate::original::dim_lamp` instead",
    });
  });

  test("for a copy that fixes what the original takes", async () => {
    expect(await against(DIM, "dim_lamp", lamp("send", "order", ", order: &str"), "send")).toMatchObject({
      action: "compare",
      difference:
        'lacks the parameter `order: &str`; `.args(["--room", room, "dim"])` instead of `.args(["--room", room, order])`',
      advice: "if the difference does not matter, call `crate::original::send` instead; else extract what they share",
    });
  });

  test.each([
    [
      "a further statement",
      ["    Ok(", "    std::fs::write(room, &*text)?;\n    Ok("],
      "adds `std::fs::write(room, &*text)?`",
    ],
    ["a further link", [".output()", '.env("LANG", "C").output()'], 'adds `.env("LANG", "C")`'],
    [
      "a short statement",
      ["from_utf8_lossy(&reply.stdout)", "from_utf8_lossy(&reply.stderr)"],
      "`let text = String::from_utf8_lossy(&reply.stderr)` instead of `let text = String::from_utf8_lossy(&reply.stdout)`",
    ],
    [
      "a call in a long one",
      ["any(|line| line", "any(|line| !line"],
      '`.any(|line| !line.starts_with("ack"))` instead of `.any(|line| line.starts_with("ack"))`',
    ],
    [
      "behaviour before logging",
      ["    let text", '    eprintln!("asked the lamp");\n    assert!(reply.stderr.is_empty());\n    let text'],
      'adds `assert!(reply.stderr.is_empty())`; adds `eprintln!("asked the lamp")`',
    ],
  ])("quotes %s whole", async (_, [old, replacement], difference) => {
    expect(await against(edited(DIM, old, replacement), "dim_lamp")).toMatchObject({ action: "compare", difference });
  });
});

describe("a block that restates a helper", () => {
  const BODY = `let mut sizes: Vec<u64> = names.iter().filter_map(|name| std::fs::metadata(name).ok()).map(|data| data.len()).collect();
    sizes.sort_unstable_by(|left, right| right.cmp(left));
    sizes.dedup();
    let largest = sizes.first().copied()?;
    Some(sizes.iter().take_while(|size| **size * 2 >= largest).sum())`;
  const OWN_WORK = `let began = std::time::Instant::now();
    for attempt in 0..tries { if std::net::TcpStream::connect(("localhost", 7070 + attempt)).is_ok() { break; } std::thread::yield_now(); }
    let waited = began.elapsed().as_millis().clamp(1, 60_000).to_string();
    std::env::set_var("DISK_PROBE_WAIT", waited.trim_start_matches('0').repeat(2).to_uppercase());`;
  const before = crate({ disk: `pub fn bulk(names: &[String]) -> Option<u64> {\n${BODY}\n}\n`, report: "" });
  const actionsFor = async (signature, body) =>
    (await introduced(before, { "src/report.rs": `pub fn probe${signature} {\n${body}\n}\n` })).map(
      ({ action, places }) => `${places[0].kind} ${action}`,
    );

  test("is replaced where both signatures show that a call fits", async () => {
    expect(await actionsFor("(tries: u16, names: &[String]) -> Option<u64>", `${OWN_WORK}\n${BODY}`)).toEqual([
      "block replace",
    ]);
  });

  test.each([
    ["an input of another type", "(tries: u16, names: &[PathBuf]) -> Option<u64>", ""],
    ["a value of another type", "(tries: u16, names: &[String]) -> Option<Total>", ""],
    ["an input that was bound again", "(tries: u16, names: &[String]) -> Option<u64>", "let names = [PathBuf::new()];"],
  ])("is not with %s", async (_, signature, first) => {
    expect(await actionsFor(signature, `${first}\n${OWN_WORK}\n${BODY}`)).toEqual(["block compare"]);
  });
});

test("a module that is declared under two opposite conditions stands under neither", async () => {
  const root = '#[cfg(feature = "x")]\npub mod a;\n#[cfg(not(feature = "x"))]\nmod a;\n';
  const project = { ...crate({ a: `#[cfg(feature = "x")]\n${DIM}${lamp("copy", '"dim"')}` }), "src/lib.rs": root };
  const { action, advice } = await compared(project, "src/a.rs:copy", "src/a.rs:dim_lamp");
  expect([action, advice]).toEqual(["compare", expect.stringMatching(/^lift the original's/)]);
});

describe("a group", () => {
  const median = snippet("median");
  const changed = edited(median, "is_finite", "is_normal");

  test("is led by a place that is provably the same, before an easier one that is not", async () => {
    const before = crate({ a: changed, b: edited(median, "pub fn", "fn"), c: "" });
    const [group] = await introduced(before, { "src/c.rs": median });
    expect([group.action, group.places[1].path]).toEqual(["replace", "src/b.rs"]);
  });

  test("compares each copy with the place to keep, as data that survives JSON", async () => {
    const [group] = JSON.parse(
      JSON.stringify(
        await scanned(crate({ a: `/// The middle.\n///\n/// More.\n${median}`, b: median, c: changed }), {
          everyCopy: true,
        }),
      ),
    );
    const actions = Object.fromEntries(group.places.map((place) => [place.path, comparisonOf(group, place)?.action]));
    expect(actions).toEqual({ "src/a.rs": undefined, "src/b.rs": "replace", "src/c.rs": "compare" });
    expect(group.places[1]).toMatchObject({ signature: median.split(" {")[0], doc: "The middle." });
  });

  test("has one id in a check and in a scan, and no other group has it", async () => {
    const constants = (name) => `pub const ${name}: usize = 8192;\n`;
    const before = crate({ a: median + constants("PAGE_BUFFER_BYTES") + constants("QUEUE_DEPTH_LIMIT"), b: "" });
    const all = (
      await scanned({
        ...before,
        "src/b.rs": changed + constants("PAGE_BUFFER_BYTES") + constants("QUEUE_DEPTH_LIMIT"),
      })
    ).map(({ id }) => id);
    expect(new Set(all).size).toBe(3);
    for (const text of [changed, constants("PAGE_BUFFER_BYTES"), constants("QUEUE_DEPTH_LIMIT")]) {
      const [{ id }] = await introduced(before, { "src/b.rs": text });
      expect(id).toMatch(/^[0-9a-f]{8}$/);
      expect(all).toContain(id);
    }
  });
});
