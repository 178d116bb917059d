// Options whose value is a number.

import { UserError } from "../base/errors.ts";
import { printable } from "../base/text.ts";
import type { Invocation } from "./command.ts";

export interface Bounds {
  fallback: number;
  least: number;
  most?: number;
}

export function wholeNumber(invocation: Invocation, name: string, { fallback, least, most }: Bounds): number {
  const given = invocation.text(name);
  if (given === undefined) return fallback;
  const value = Number(given);
  if (/^\d+$/.test(given) && value >= least && value <= (most ?? value)) return value;
  const range = most === undefined ? `of ${least} or more` : `from ${least} to ${most}`;
  throw new UserError(`--${name} takes a whole number ${range}, not "${printable(given)}"`);
}

/** A number from 0 to 1; undefined if the option is left out. */
export function share(invocation: Invocation, name: string): number | undefined {
  const given = invocation.text(name);
  if (given === undefined) return undefined;
  if (/^\d*\.?\d+$/.test(given) && Number(given) <= 1) return Number(given);
  throw new UserError(`--${name} takes a number from 0 to 1, not "${printable(given)}"`);
}
