// What `cfg` conditions imply about each other. A list of conditions means all of them.

type Condition = string | { operator: string; operands: Condition[] };

/** Trying every combination doubles with each option, so past this many the conditions count as compatible. */
const MOST_OPTIONS = 10;
const TOKEN = /[(),]|(?:"(?:[^"\\]|\\.)*"|[^(),"])+/g;
const TEST_OPTION = /^(?:test|doctest|feature="(?:.*[-_])?test(?:s|ing|utils?)?(?:[-_].*)?")$/;
const HAS_ONE_VALUE = /^(?:target_(?:os|arch|env|abi|vendor|endian|pointer_width)|panic)=/;
const UNIX = /^(?:unix|target_family="unix"|target_os="(?:linux|macos|ios|android|\w+bsd|dragonfly|solaris|illumos)")$/;
const WINDOWS = /^(?:windows|target_(?:os|family)="windows")$/;

const KEPT_ANSWERS = 4096;
const answers = new Map<string, boolean>();

/** Whether the condition holds only in tests, or with a feature such as `test-utils`. */
export function needsTest(cfg: string): boolean {
  if (!cfg.includes("test")) return false;
  const testOptions = (cfg.match(TOKEN) ?? []).filter((token) => TEST_OPTION.test(token));
  return testOptions.length > 0 && implies([cfg], `any(${testOptions})`);
}

export function areExclusive(a: string[], b: string[]): boolean {
  return a.length > 0 && b.length > 0 && !canHold(`all(${[...a, ...b]})`);
}

export function implies(known: string[], cfg: string): boolean {
  if (known.includes(cfg)) return true;
  // A lone option that the condition does not mention says nothing of it, and would only add to the combinations.
  const telling = known.filter(
    (each) => !each.startsWith("feature=") || [cfg, ...known].some((other) => other !== each && other.includes(each)),
  );
  return !canHold(`all(${[...telling, `not(${cfg})`]})`);
}

function canHold(cfg: string): boolean {
  let answer = answers.get(cfg);
  if (answer === undefined) {
    answer = isSatisfiable(cfg);
    if (answers.size >= KEPT_ANSWERS) answers.clear();
    answers.set(cfg, answer);
  }
  return answer;
}

function isSatisfiable(cfg: string): boolean {
  const found = new Set<string>();
  const condition = parse((cfg.match(TOKEN) ?? []).reverse(), found);
  const options = [...found];
  if (options.length > MOST_OPTIONS) return true;
  for (let choice = 0; choice < 1 << options.length; choice++) {
    const on = options.filter((_, bit) => choice & (1 << bit));
    if (holds(condition, on) && isRealTarget(on, options)) return true;
  }
  return false;
}

/** Takes tokens from the end of the list. */
function parse(tokens: string[], options: Set<string>): Condition {
  const word = tokens.pop() ?? "";
  if (tokens.at(-1) !== "(") {
    options.add(word);
    return word;
  }
  tokens.pop();
  const operands: Condition[] = [];
  while (tokens.length > 0 && tokens.at(-1) !== ")") {
    if (tokens.at(-1) === ",") tokens.pop();
    else operands.push(parse(tokens, options));
  }
  tokens.pop();
  return { operator: word, operands };
}

function holds(condition: Condition, on: string[]): boolean {
  if (typeof condition === "string") return on.includes(condition);
  if (condition.operator === "all") return condition.operands.every((operand) => holds(operand, on));
  return condition.operands.some((operand) => holds(operand, on)) !== (condition.operator === "not");
}

function isRealTarget(on: string[], options: string[]): boolean {
  const keys = on.filter((option) => HAS_ONE_VALUE.test(option)).map((option) => option.split("=")[0]);
  const isUnix = on.some((option) => UNIX.test(option));
  const isWindows = on.some((option) => WINDOWS.test(option));
  const isImplied = (option: string): boolean =>
    (isWindows && WINDOWS.test(option)) || (isUnix && UNIX.test(option) && !option.startsWith("target_os"));
  return (
    new Set(keys).size === keys.length &&
    !(isUnix && isWindows) &&
    options.every((option) => on.includes(option) || !isImplied(option))
  );
}
