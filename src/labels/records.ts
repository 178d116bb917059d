// The files that labelling reads and writes: pairs, labels and scores, one JSON object to a line.

import { readFileSync } from "node:fs";
import { z } from "zod";
import { codeOf, messageOf, UserError } from "../base/errors.ts";
import { parseJson } from "../base/json.ts";
import { printable } from "../base/text.ts";

export const FORMAT = 1;

/** Optional, so that other programs can write these files. */
export const VersionSchema = z.literal(FORMAT, "this is from another version of Precedent").optional();
const IdSchema = z.union([z.string().min(1), z.number()], "expected an id").transform(String);

export const LinesSchema = z.object({ path: z.string(), start_line: z.int().min(1), end_line: z.int().min(1) });

export const PairSchema = z.object({
  version: VersionSchema,
  id: IdSchema,
  group: IdSchema,
  places: z.array(LinesSchema.extend({ text: z.string() })).min(2),
});

export const LabelSchema = z.object({
  version: VersionSchema,
  pair: IdSchema,
  group: IdSchema,
  run: IdSchema,
  label: z.enum(["actionable", "boilerplate", "coincidental", "intentional"]),
  reason: z.string().optional(),
});

export const ScoreSchema = z.object({ pair: IdSchema, score: z.number() });

export type Pair = z.infer<typeof PairSchema>;
export type Label = z.infer<typeof LabelSchema>;

export function readRecords<T>(path: string, schema: z.ZodType<T>): T[] {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    const cause = codeOf(error) === "ENOENT" ? "there is no such file" : messageOf(error);
    throw new UserError(printable(`cannot read ${path}: ${cause}`));
  }
  return parseRecords(new TextDecoder().decode(bytes), path, schema);
}

export function parseRecords<T>(text: string, source: string, schema: z.ZodType<T>): T[] {
  return text.split("\n").flatMap((line, index) => {
    if (line.trim() === "") return [];
    const json = parseJson(line);
    const { data, error } = schema.safeParse(json);
    if (!error) return [data];
    const [{ path, message }] = error.issues;
    const cause = path.length === 0 ? "expected one JSON object to a line, in UTF-8" : `${path.join(".")}: ${message}`;
    throw new UserError(printable(`${source}:${index + 1}: ${cause}; correct or delete the line`));
  });
}

export function toLines(records: readonly object[]): string {
  return records.map((record) => `${JSON.stringify(record)}\n`).join("");
}

/** Each run's label for each pair. A later line corrects an earlier one. */
export function labelsByRun(labels: readonly Label[]): Map<string, Map<string, Label>> {
  const runs = [...Map.groupBy(labels, (label) => label.run)];
  return new Map(runs.map(([run, own]) => [run, new Map(own.map((label) => [label.pair, label]))]));
}

/** For each labelled pair, whether any run found it actionable. */
export function worthShowing(labels: readonly Label[]): Map<string, boolean> {
  const worth = new Map<string, boolean>();
  for (const run of labelsByRun(labels).values()) {
    for (const { pair, label } of run.values()) worth.set(pair, worth.get(pair) || label === "actionable");
  }
  return worth;
}
