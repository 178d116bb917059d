// The import that advice gives is the one that the file would write, and Python finds it.

import { describe, expect, test } from "bun:test";
import { errorsOf, followed } from "./follow.ts";
import { placesIn } from "./support.ts";

const TIDY = "def tidy(text):\n    return text.strip()\n";
const USER = "OWN = 1\n";
const OTHER = "OTHER = 2\n";
const named = (name, rest = "") => `[project]\nname = "${name}"\n${rest}`;
const SHOP = { "shop/__init__.py": "", "shop/other.py": OTHER };

/** From the file called `user` to the function whose name ends in `tidy`. */
async function routeIn(files) {
  const user = Object.keys(files).find((path) => path.endsWith("user.py"));
  const item = Object.keys(files).find((path) => /def _?tidy/.test(files[path]));
  const { layout, at } = await placesIn(files);
  return { user, item, route: layout.route(at(user), at(`${item}:${/_?tidy/.exec(files[item])[0]}`)) };
}

describe("followed, imports under Python", () => {
  test.each([
    [
      "a src layout",
      {
        "pyproject.toml": named("shop"),
        "src/shop/__init__.py": "",
        "src/shop/text.py": TIDY,
        "src/shop/user.py": USER,
      },
      "src",
      "from shop.text import tidy",
    ],
    [
      "a namespace package",
      { "src/acme/shop/__init__.py": "", "src/acme/shop/text.py": TIDY, "src/acme/user.py": "" },
      "src",
      "from acme.shop.text import tidy",
    ],
    ["folders without `__init__.py`", { "shop/text.py": TIDY, "shop/user.py": USER }, "", "from shop.text import tidy"],
    [
      "a root that the manifest names",
      {
        "pyproject.toml": named("shop", '[tool.setuptools.packages.find]\nwhere = ["lib"]\n'),
        "lib/shop/text.py": TIDY,
        "lib/shop/user.py": USER,
      },
      "lib",
      "from shop.text import tidy",
    ],
    [
      "a root that only imports show",
      {
        "server/app/other.py": OTHER,
        "server/app/text.py": TIDY,
        "server/app/user.py": "from app.other import OTHER\n",
      },
      "server",
      "from app.text import tidy",
    ],
    [
      "a src folder that is imported by its name",
      { "src/other.py": OTHER, "src/text.py": TIDY, "src/user.py": "from src.other import OTHER\n" },
      "",
      "from src.text import tidy",
    ],
    [
      "the file's relative imports",
      { ...SHOP, "shop/text.py": TIDY, "shop/cart/user.py": "from ..other import OTHER\n" },
      "",
      "from ..text import tidy",
    ],
    [
      "its package's",
      { ...SHOP, "shop/text.py": `from .other import OTHER\n${TIDY}`, "shop/user.py": USER },
      "",
      "from .text import tidy",
    ],
    [
      "a package's own file",
      { ...SHOP, "shop/__init__.py": TIDY, "shop/user.py": "from .other import OTHER\n" },
      "",
      "from . import tidy",
    ],
    [
      "a private name",
      { ...SHOP, "shop/text.py": TIDY.replace("tidy", "_tidy"), "shop/user.py": USER },
      "",
      "from shop.text import tidy",
      ["rename the private `_tidy` to `tidy`"],
    ],
    [
      "a private module that its package passes on",
      { "shop/__init__.py": "from ._text import tidy\n", "shop/_text.py": TIDY, "user.py": USER },
      "",
      "from shop import tidy",
    ],
    [
      "a name that is taken",
      { ...SHOP, "shop/text.py": TIDY, "shop/user.py": `tidy = 1\n${USER}` },
      "",
      "from shop.text import tidy as text_tidy",
    ],
    [
      "a module that is imported already",
      { ...SHOP, "shop/text.py": TIDY, "shop/user.py": "from shop import text as words\n" },
      "",
      undefined,
    ],
    ["the same by its whole name", { ...SHOP, "shop/text.py": TIDY, "user.py": "import shop.text\n" }, "", undefined],
    ["a script's neighbour", { "scripts/text.py": TIDY, "scripts/user.py": USER }, "scripts", "from text import tidy"],
    [
      "a cycle that only the type checker sees",
      {
        ...SHOP,
        "shop/text.py": `from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from shop.user import OWN\n${TIDY}`,
        "shop/user.py": USER,
      },
      "",
      "from shop.text import tidy",
    ],
    [
      "another distribution",
      {
        "a/pyproject.toml": named("shop-text"),
        "a/src/words/__init__.py": TIDY,
        "b/pyproject.toml": named("chat"),
        "b/src/chat/user.py": USER,
      },
      "b/src:a/src",
      "from words import tidy",
      ["add `shop-text` to the dependencies in `b/pyproject.toml`"],
    ],
    [
      "one that is a dependency",
      {
        ...{ "a/pyproject.toml": named("shop-text"), "a/words/__init__.py": TIDY },
        ...{ "b/pyproject.toml": named("chat", 'dependencies = ["Shop_Text[all]>=1"]\n'), "b/chat/user.py": USER },
      },
      "b:a",
      "from words import tidy",
    ],
  ])("%s", async (_, files, modulePath, statement, steps = []) => {
    const { user, item, route } = await routeIn(files);
    expect([route.import, route.steps]).toEqual([statement, steps]);
    const module = user.slice(modulePath.split(":")[0].length, -".py".length).replace(/^\//, "").replaceAll("/", ".");
    const errors = (taken) =>
      errorsOf(
        followed(files, user, item, taken, `assert ${route.path}(" a ") == "a"`),
        ["python3", "-BSc", `import ${module}`],
        { PYTHONPATH: modulePath },
      );
    expect(errors(route)).toBe("");
    if (statement && modulePath === "src") expect(errors({ steps: [] })).toContain("NameError");
  });
});

test.each([
  ["close a cycle", { ...SHOP, "shop/text.py": `from . import user\n${TIDY}`, "shop/user.py": USER }],
  ["close a cycle", { "shop/__init__.py": "from user import OWN\n", "shop/text.py": TIDY, "user.py": USER }],
  ["no import can name", { "tidy-up.py": TIDY, "user.py": USER }],
  ["module path", { "my-tools/text.py": TIDY, "user.py": USER }],
  ["module path", { "pyproject.toml": named("shop"), "tools/text.py": TIDY, "src/shop/user.py": USER }],
  ["script", { "train.py": `${TIDY}main()\n`, "user.py": USER }],
  ["not shipped", { ...SHOP, "scripts/text.py": TIDY, "shop/user.py": USER }],
  ["test runner", { "tests/test_text.py": TIDY, "tests/test_user.py": USER }],
  ["script", { ...SHOP, "shop/__main__.py": TIDY, "shop/user.py": USER }],
  [
    "depends on this package",
    {
      "a/pyproject.toml": named("text", 'dependencies = ["chat"]\n'),
      "a/words.py": TIDY,
      "b/pyproject.toml": named("chat"),
      "b/user.py": USER,
    },
  ],
])("there is no route where it says: %s %#", async (why, files) => {
  expect((await routeIn(files)).route.why).toContain(why);
});

test("a class method is called on the class that its heir was called on", async () => {
  const method = (name) => `    @classmethod\n    def ${name}(cls, text):\n        return cls(text)\n`;
  const { layout, at } = await placesIn({ "a.py": `class Base:\n${method("of")}class Heir(Base):\n${method("read")}` });
  expect(layout.route(at("a.py:read"), at("a.py:of")).path).toBe("cls.of");
});

test("a method is reached through `self` only from its own class and its heirs", async () => {
  const method = (name) => `    def ${name}(self, text):\n        return text.strip()\n`;
  const { layout, at } = await placesIn({
    "base.py": `class Base:\n${method("_tidy")}`,
    "a.py": `from base import Base\nclass Heir(Base):\n${method("clean")}class Stranger:\n${method("wash")}`,
  });
  const item = at("base.py:_tidy");
  expect(layout.route(at("a.py:clean"), item)).toMatchObject({ path: "self._tidy", steps: [] });
  expect(layout.whyNotCallable(at("a.py:clean"), item, false)).toBeUndefined();
  expect(layout.whyNotCallable(at("a.py:wash"), item, false)).toBe("is a method of another class");
});
