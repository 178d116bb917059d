// Answers the detector's questions about a Python project.

import type { Site, SourceFile } from "../../code/unit.ts";
import type { Layout } from "../language.ts";
import { treeLayout } from "../tree/layout.ts";
import { type Dialect, decoratorsOf, headOf } from "../tree/modules.ts";
import { distributionsIn } from "./distributions.ts";
import { Resolver } from "./resolver.ts";
import { ImportPlan, TEST_PATH } from "./route.ts";

const DIALECT: Dialect = {
  language: "python",
  self: "self",
  testPath: TEST_PATH,
  testsStandAnywhere: false,
  customary: /^(__\w+__|main|setUp\w*|tearDown\w*|(setup|teardown)_method|upgrade|downgrade)$/,
  firstBase: /\(\s*(\w+)\s*[,)[]/,
  unknowable: /^(locals|vars|globals|eval|exec|=)$/,
  ofFile: /^__(file|name|package|doc|spec)__$/,
  ofClass: /^(super|__class__)$/,
  pureCalls: /^(frozenset|tuple|set|dict|compile|timedelta|Decimal|Fraction|TypeVar|ParamSpec|join|dedent|strip)$/,
};

/** These leave a function as callable as it was. Any other may put a command, a task or a tool in its place. */
const PLAIN_DECORATOR =
  /^@(\w+\.)*(staticmethod|classmethod|\w*cache\w*|\w*contextmanager|wraps|override|final|retry\w*|dataclass\w*)\b/;

/** The head of a class that Django keeps in a table, which is named after its application. */
const TABLE = /\bmodels\.Model\b/;

export function pythonLayout(files: SourceFile[], manifests: Map<string, string>): Layout {
  const resolver = new Resolver(files, distributionsIn(manifests));
  return treeLayout(files, {
    dialect: DIALECT,
    nameOf: (file) => resolver.nameOf(file),
    packageOf: ({ path }) => resolver.distributionOf(path)?.name,
    visibilityOf: ({ unit }) => (unit.within === "" && unit.visibility) || "local",
    areAlternatives: ({ file, unit }, other) =>
      file === other.file && unit.word === other.unit.word && unit.conditions.join() !== other.unit.conditions.join(),
    definitionOf: (file, name) => resolver.definitionOf(file, name),
    importOf: (user, item, name) => new ImportPlan(resolver, files, user, item, name).route(),
    stepsToOpen({ unit: { name, visibility } }, isHeir) {
      const isHidden = visibility === "private" && (!isHeir || name.startsWith("__"));
      return isHidden ? [`rename the private \`${name}\` to \`${name.replace(/^_+/, "")}\``] : [];
    },
    memberName: ({ unit: { name, visibility } }, isInClass, isHeir) =>
      visibility !== "private" || isInClass || (isHeir && !name.startsWith("__")) ? name : name.replace(/^_+/, ""),
    ownClassIn: (...both) => (both.every((each) => /@classmethod\b/.test(decoratorsOf(each))) ? "cls" : undefined),
    sharedHelper: (...both) => (both.every(isFixture) ? "one fixture in a `conftest.py` above both" : undefined),
    contrast: (copy) =>
      copy.unit.kind === "type" && TABLE.test(headOf(copy)) ? "each is a table of its own" : undefined,
    isHoisted: () => false,
    whyNotCallable,
  });
}

function isFixture(site: Site): boolean {
  return /@(\w+\.)*fixture\b/.test(decoratorsOf(site));
}

function whyNotCallable(item: Site): string | undefined {
  const decorators = item.unit.kind === "function" ? (decoratorsOf(item).match(/(?<=^[ \t]*)@[\w.]+/gm) ?? []) : [];
  if (isFixture(item)) return "is a fixture, which cannot be called";
  if (decorators.some((each) => /(property|\.setter)$/.test(each))) return "is a property";
  const other = decorators.find((each) => !PLAIN_DECORATOR.test(each));
  return other && `is wrapped by \`${other}\``;
}
