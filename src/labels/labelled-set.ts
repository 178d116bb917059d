// A labelled set without source text: pointers into published crates, and labels. One ships in models/labelled/.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { z } from "zod";
import labelsText from "../../models/labelled/labels.jsonl" with { type: "text" };
import pointersText from "../../models/labelled/pointers.jsonl" with { type: "text" };
import { type Label, LabelSchema, LinesSchema, type Pair, PairSchema, parseRecords, readRecords } from "./records.ts";
import { digestOf } from "./sample.ts";

const PointerSchema = PairSchema.extend({
  crate: z.string().regex(/^\w[\w-]*@\d[\w.+-]*$/, "expected NAME@VERSION"),
  /** The hash is of the lines, joined with `\n`. */
  places: z.array(LinesSchema.extend({ hash: z.string() })).length(2),
  /** The detector's, when the set was drawn. */
  score: z.number(),
  /** Whether the default settings report the group. For one that they hide, the reasons name the rules. */
  shown: z.boolean(),
  reasons: z.array(z.string()),
  /** How many of the crate's shown (or hidden) groups this one stands for. */
  weight: z.number().positive(),
});

export type Pointer = z.infer<typeof PointerSchema>;

export interface LabelledSet {
  /** In random order, so that any first part is a fair sample. */
  pointers: Pointer[];
  labels: Label[];
}

export function shippedSet(): LabelledSet {
  return {
    pointers: parseRecords(pointersText, "pointers.jsonl", PointerSchema),
    labels: parseRecords(labelsText, "labels.jsonl", LabelSchema),
  };
}

export function readSet(folder: string): LabelledSet {
  return {
    pointers: readRecords(join(folder, "pointers.jsonl"), PointerSchema),
    labels: readRecords(join(folder, "labels.jsonl"), LabelSchema),
  };
}

/** The places with their text, from the unpacked crate. Undefined if that is not the text that was labelled. */
export function placesOf(pointer: Pointer, folder: string): Pair["places"] | undefined {
  const places = pointer.places.map(({ hash: _, ...lines }) => ({ ...lines, text: textAt(folder, lines) }));
  return places.every(({ text }, index) => digestOf(text) === pointer.places[index].hash) ? places : undefined;
}

export function textAt(folder: string, { path, start_line, end_line }: z.infer<typeof LinesSchema>): string {
  if (!existsSync(join(folder, path))) return "";
  const lines = new TextDecoder().decode(readFileSync(join(folder, path))).split(/\r?\n/);
  return lines.slice(start_line - 1, end_line).join("\n");
}
