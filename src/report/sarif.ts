// Findings as SARIF 2.1.0, for code scanning services and editors, in the form that GitHub reads.

import { VERSION } from "../base/build.ts";
import { printable } from "../base/text.ts";
import { comparisonOf, type Findings, type Group, type Place } from "../code/findings.ts";
import { blindSpotLines } from "./blind-spots.ts";
import { likenessOf, locationOf, titleOf } from "./wording.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/** The message links this many places; `relatedLocations` has more. */
const LINKED_PLACES = 3;
/** GitHub keeps 100 locations of a result, and rejects the whole log if one has over 1,000. */
const RELATED_PLACES = 99;

/** One rule for all types: a result whose rule changes is a new alert. */
const RULE = {
  id: "duplicate-code",
  name: "DuplicateCode",
  shortDescription: { text: "Duplicate code" },
  fullDescription: { text: "Other code in the project is the same, nearly the same, or does the same job." },
  help: {
    text: "Reuse or merge the code. To keep a copy, put the comment `precedent: allow REASON` on the line above it.",
  },
  defaultConfiguration: { level: "warning" },
  properties: { tags: ["maintainability"] },
};

/** A result in the making. `turn` counts the results of its group, from 0. */
interface Alert {
  group: Group;
  place: Place;
  turn: number;
}

/**
 * One result for each new place, as a pull request is annotated only on its own lines; in a scan, where nothing is
 * new, one for each group. `showSuffix` is what must follow `precedent show ID` to find a group again.
 */
export function renderSarif(findings: Findings, showSuffix: string = ""): string {
  const alerts = findings.groups.flatMap((group) => {
    const fresh = group.places.filter((place) => place.isNew);
    return (fresh.length > 0 ? fresh : [group.places[0]]).map((place, turn) => ({ group, place, turn }));
  });
  const fingerprints = fingerprintsOf(alerts);
  const run = {
    tool: { driver: { name: "precedent", semanticVersion: VERSION, rules: [RULE] } },
    invocations: invocationsOf(findings),
    results: alerts.map((alert) => resultOf(alert, fingerprints.get(alert) as string, showSuffix)),
  };
  return `${JSON.stringify({ $schema: SCHEMA, version: "2.1.0", runs: [run] })}\n`;
}

/** What the check could not see is no alert on a line of code, so it goes with the run. */
function invocationsOf({ blindSpots }: Findings): object[] | undefined {
  const notices = blindSpotLines(blindSpots, true).map((line) => ({
    level: "warning",
    message: { text: literal(line) },
  }));
  return notices.length > 0 ? [{ executionSuccessful: true, toolConfigurationNotifications: notices }] : undefined;
}

/**
 * From the place's name, and not its code or its lines, so that a dismissed alert stays dismissed when the copy is
 * edited, reformatted or pushed down its file. Namesakes are numbered by position.
 */
function fingerprintsOf(alerts: Alert[]): Map<Alert, string> {
  const keyOf = ({ place }: Alert): string => `${place.path}\n${place.name}\n${place.kind}`;
  return new Map(
    [...Map.groupBy(alerts, keyOf)].flatMap(([key, namesakes]) =>
      namesakes
        .sort((a, b) => a.place.startLine - b.place.startLine || a.place.endLine - b.place.endLine)
        .map((alert, index): [Alert, string] => [alert, `${Bun.hash.xxHash64(key).toString(16)}:${index + 1}`]),
    ),
  );
}

function resultOf({ group, place, turn }: Alert, fingerprint: string, showSuffix: string): object {
  const [lead, kept] = group.places;
  // Further results relate only to one place: a family of thousands must not give millions of locations.
  const related =
    turn === 0 ? [kept, lead, ...group.places.slice(2, RELATED_PLACES + 1)] : [place === kept ? lead : kept];
  const others = related.filter((other) => other !== place);
  const links = others.slice(0, LINKED_PLACES).map((other, at) => `[${literal(locationOf(other))}](${at + 1})`);
  const unlinked = group.places.length - 1 - links.length;
  const where = `${links.join(", ")}${unlinked > 0 ? ` and ${unlinked} more` : ""}`;
  const show = literal(printable(`precedent show ${group.id}${showSuffix}`));
  const comparison = comparisonOf(group, place);
  return {
    ruleId: RULE.id,
    level: "warning",
    message: { text: `${literal(titleOf(place))} duplicates ${where}: ${verdictOn(group, place)}. See \`${show}\`.` },
    locations: [locationFor(place, place.newLine)],
    relatedLocations: others.map((other, at) => ({
      id: at + 1,
      ...locationFor(other),
      message: { text: `${literal(titleOf(other))}: ${verdictOn(group, other)}` },
    })),
    // GitHub reads only the first of these.
    partialFingerprints: { primaryLocationLineHash: fingerprint, "precedentGroup/v1": `${group.id}:${turn + 1}` },
    rank: Math.round(group.score * 100),
    properties: { group: group.id, type: comparison?.type, overlap: comparison?.overlap, action: comparison?.action },
  };
}

function verdictOn(group: Group, place: Place): string {
  const comparison = comparisonOf(group, place);
  if (!comparison) return place === group.places[1] ? "the place to keep" : "a further copy";
  const parts = [likenessOf(comparison), comparison.difference, `advice: ${comparison.advice}`];
  return literal(printable(parts.filter(Boolean).join("; ")));
}

/**
 * GitHub annotates a pull request only if every line of the region was added. That is sure only of a single line,
 * since a diff may pair a blank line or a bracket with an old one. The whole place is then the region's context.
 */
function locationFor({ path, startLine, endLine }: Place, newLine?: number): object {
  const whole = { startLine, endLine };
  return {
    physicalLocation: {
      artifactLocation: { uri: path.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
      ...(newLine === undefined || startLine === endLine
        ? { region: whole }
        : { region: { startLine: newLine, endLine: newLine }, contextRegion: whole }),
    },
  };
}

/** In a SARIF message, square brackets make links and braces make placeholders. */
function literal(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
