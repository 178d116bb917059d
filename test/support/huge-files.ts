// Rust files of a given size in bytes, in each shape that makes some part of the work grow fastest.

/** `piece(0)`, `piece(1)`, … between a head and a tail, for as long as they fit. */
function filled(bytes, head, piece, tail = "") {
  const parts = [head];
  for (let index = 0, length = head.length + tail.length; ; index++) {
    const next = piece(index);
    length += next.length;
    if (length > bytes) return parts.join("") + tail;
    parts.push(next);
  }
}

const scattered = (index) => Math.imul(index + 1, 0x9e3779b1) >>> 8;
const TYPES = ["u8", "&str", "Vec<u8>", "(u8, u8)", "&'a mut T", "Option<&T>", "a::B", "fn() -> u8"];
const typeNumber = (index) => [...index.toString(8)].map((digit) => TYPES[digit]).join(", ");
const stepsOf = (index) =>
  `let found = ledger.lookup(account_${index % 97}, "rate")?; audit.record(found.total * ${index % 89}, Stage::Settled); if found.is_overdue() { remind(found.owner) }\n`;

/** Each is a head, the piece that is repeated, and a tail. */
const SHAPES = {
  match: ["pub fn name_of(code: u32) -> &'static str { match code {\n", (n) => `${n} => "code {}",\n`, '_ => "" } }'],
  "match with bodies": ["pub fn run(op: u32) { match op {\n", (n) => `Op::V${n} => { ${stepsOf(n)} }\n`, "} }"],
  "builder chain": [
    "pub fn cli() -> App { App::new()\n",
    (n) => `.arg(Arg::new("a${n % 50}").long("x").takes_value(true))\n`,
    "}",
  ],
  "chain around an item": ["pub fn cli() { App::new()", () => ".step(a)", ".last(|| { fn inner() {} }) }"],
  json: ["pub fn data() -> Value { json!([\n", (n) => `{"id": ${n}, "kind": "leaf", "tags": ["a", "b"]},\n`, "]) }"],
  bytes: ["pub static BYTES: &[u8] = &[", (n) => `${scattered(n) % 10},`, "];"],
  numbers: ["pub fn numbers() -> Vec<u32> { vec![", (n) => `${scattered(n) % 100_000},`, "] }"],
  sum: ["pub fn sum() -> u32 { ", (n) => `${"ABCDEFGHJK"[scattered(n) % 10]}${"+-*/"[scattered(n + 7) % 4]}`, "1 }"],
  "struct literals": ["pub fn rows() { ", (n) => `add(Row { a: ${n}, b, c, d, e, f, g, h, i: "x" });\n`, "}"],
  "one statement": ["pub fn ticks() { ", () => "t();", "}"],
  "similar statements": ["pub fn settle() {\n", stepsOf, "}"],
  "empty functions": ["", () => "fn a(){}", ""],
  "identical functions": ["", (n) => `pub fn job_${n}() { ${stepsOf(0)} }\n`, ""],
  "similar functions": ["", (n) => `pub fn job_${n}() { ${stepsOf(n)} ${stepsOf(scattered(n))} }`, ""],
  "pairs of functions": [
    "",
    (n) =>
      `pub fn job_${n}(x: u8) { ${[1, 2, 3, 4, 5, 6].map((k) => `if x > 1 { call_${n >> 1}_${k}(x) }`).join("")} }\n`,
    "",
  ],
  namesakes: ["", (n) => `fn job() { step_${n}(x); other_${scattered(n)}(y) }\n`, ""],
  "nested functions": ["pub fn outer() {\n", (n) => `fn job_${n}() { ${stepsOf(0)} }\n`, "}"],
  constants: ["", (n) => `pub const LIMIT_${n}: u32 = ${n % 1000};\n`, ""],
  variants: ["pub enum Code {\n", (n) => `V${n},`, "}"],
  signatures: ["", (n) => `fn f${n}() -> X<${typeNumber(n)}> { g() }\n`, ""],
  "broken signatures": ["", (n) => `fn f${n} ${typeNumber(n)} = -> < { g() }\n`, ""],
  "deep nesting": [
    Array.from({ length: 95 }, (_, n) => `fn f${n}() { #[cfg(a)] if a {`).join(""),
    stepsOf,
    "}}".repeat(95),
  ],
  "long scopes": [`mod ${"m".repeat(20_000)} { `.repeat(10), (n) => `fn f${n}() { g() }`, "}".repeat(10)],
  "open brackets": ["", () => "({", ""],
  generics: ["fn deep() -> ", () => "Box<", "u8 { todo!() }"],
  imports: ["", (n) => `pub use a::{${"b, ".repeat(20)}c${n}};\n`, ""],
  modules: ["", (n) => `pub mod m${n} { pub fn job() { ${stepsOf(0)} } }\n`, ""],
  conditions: ["cfg_if! { ", (n) => `if #[cfg(feature = "f${n}")] { fn job() { ${stepsOf(0)} } } else `, "{} }"],
  "allow comments": ["pub fn cli() { App::new()\n", (n) => `// precedent: allow ${n}\n.with(|| { t(); })\n`, "}"],
  "long string": ['pub const TEXT: &str = "', (n) => `word${scattered(n)} `, '";'],
  "long strings": ["pub fn texts() { ", (n) => `say("${`line ${n % 70} of the text. `.repeat(9)}");\n`, "}"],
};

export const HUGE_SHAPES = Object.keys(SHAPES);

/** With `isEdited`, one piece in seven is another. */
export function hugeFile(shape, bytes, isEdited = false) {
  const [head, piece, tail] = SHAPES[shape];
  return filled(bytes, head, (n) => piece(isEdited && n % 7 === 3 ? scattered(n) % 5000 : n), tail);
}
