import { expect, test } from "bun:test";
import { answerReader, textOfAnswer } from "../../src/watcher/answers.ts";

const ANSWERS = [{ output: "größer\n{}\n\n界", code: 1 }, { isEarly: true }, { output: "" }, { output: "\n" }];

test.each([1, 2, 7, 1000])("answers arrive whole in chunks of %d bytes", (size) => {
  const bytes = Buffer.from(`\n${ANSWERS.map(textOfAnswer).join("")}`);
  const heard = [];
  const read = answerReader(({ outputBytes: _, ...answer }) => heard.push(answer));
  for (let at = 0; at < bytes.length; at += size) read(bytes.subarray(at, at + size));
  expect(heard).toEqual(ANSWERS);
});

test("one that is cut short is no answer", () => {
  const heard = [];
  answerReader((answer) => heard.push(answer))(Buffer.from(textOfAnswer({ output: "two words" })).subarray(0, -1));
  expect(heard).toEqual([]);
});
