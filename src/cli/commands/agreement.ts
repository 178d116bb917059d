// `precedent agreement`: how far labelling runs agree.

import { resolve } from "node:path";
import { agreementOf, renderAgreement } from "../../labels/agreement.ts";
import { LabelSchema, readRecords, toLines } from "../../labels/records.ts";
import type { Command, Invocation, Outcome } from "../command.ts";

export const command: Command = {
  operands: { usage: "LABELS", min: 1, max: 1 },
  options: { format: { value: "FORMAT", choices: ["text", "json"], help: "How to print the figures" } },
  async run(invocation: Invocation): Promise<Outcome> {
    const agreement = agreementOf(readRecords(resolve(invocation.folder, invocation.operands[0]), LabelSchema));
    return { output: invocation.text("format") === "json" ? toLines([agreement]) : renderAgreement(agreement) };
  },
};
