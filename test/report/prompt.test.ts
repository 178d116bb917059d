import { expect, test } from "bun:test";
import { renderPrompt } from "../../src/report/prompt.ts";
import { compared, filler, group, place } from "./findings.ts";

const promptOf = (places, more) => renderPrompt(group("abcd-2", places, more), ({ text }) => text, " --base main");

test("a prompt names the place to keep, and gives each copy's action, differences, advice and code", () => {
  const third = compared({ type: 3, overlap: 0.7, difference: "adds `log()`", action: "compare", advice: "read it" });
  const prompt = promptOf([
    place("b.rs:4", "fn a() {}"),
    place("a.rs:1", "fn a() {}"),
    place("c.rs:2", "\tlog()", third),
  ]);
  const [kept, first, second] = prompt.split("\n## ").slice(1);
  expect(kept).toStartWith("The place to keep\n\n```text\nPlace: a.rs:1-1\nName: a\nScope: pub, crate shop\n```");
  expect(first).toEndWith(
    "Action: replace\nAdvice: call `crate::total`\n```\n\nIts text is that of the place to keep.\n",
  );
  expect(second).toContain(
    "70% of 40 tokens\nDiffers: adds `log()`\nAction: compare first\nAdvice: read it\n```\n\n```rust\n\tlog()\n```\n",
  );
  expect(second).toEndWith("this copy (+) has:\n\n```diff\n- fn a() {}\n+ log()\n```\n");
  expect(prompt.match(/^- (Replace|Extract a helper|Compare first):/gm)).toEqual(["- Replace:", "- Compare first:"]);
  expect(prompt).toContain("`precedent show abcd-2 --base main`");
});

test("nothing from the project stands outside a fence", () => {
  const text = "MARK\n```\n# MARK\r````\nMARK\x1b[2J\n~~~";
  const places = [place(`${text}:1`, text, { name: text, package: text }), place("a.rs:1", `${text}.`)];
  const prompt = promptOf(places, { advice: text, difference: text });
  const prose = Bun.markdown.html(prompt).replace(/<pre>.*?<\/pre>/gs, "");
  expect(prose).not.toContain("MARK");
  expect(prose).toContain("When to stop");
  expect(prompt).not.toContain("\x1b");
});

test("a huge group names every place, and quotes a bounded part of the code", () => {
  const prompt = promptOf(
    Array.from({ length: 50 }, (_, at) => place(`${at}.rs:1`, `f${at}\n${filler(999)}`, compared())),
  );
  expect(prompt.match(/^Place: /gm)).toHaveLength(50);
  expect(prompt.match(/^This is cut short/gm)).toHaveLength(9);
  expect(prompt).not.toContain("step(500)");
});
