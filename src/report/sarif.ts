// Findings as SARIF 2.1.0, for code scanning services and editors.

import { VERSION } from "../base/build.ts";
import { printable } from "../base/text.ts";
import { type CopyType, type Findings, type Group, type Place, TYPE_NAMES } from "../code/findings.ts";
import { blindSpotLines } from "./blind-spots.ts";
import { likenessOf, locationOf, shortId, titleOf } from "./wording.ts";

const SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";
/** The message links this many places; `relatedLocations` has them all. */
const LINKED_PLACES = 3;

const RULES: Record<CopyType, { id: string; description: string }> = {
  1: { id: "exact-copy", description: "The same code stands in another place, whatever its own name." },
  2: { id: "renamed-copy", description: "The same code stands in another place, with other names." },
  3: { id: "edited-copy", description: "Nearly the same code stands in another place." },
  4: { id: "same-job", description: "Other code in the project does the same job." },
};

/** One result for each new place; in a scan, where nothing is new, one for each group. */
export function renderSarif(findings: Findings): string {
  const rules = Object.entries(RULES).map(([type, { id, description }]) => ({
    id,
    shortDescription: { text: `Duplicate code: ${TYPE_NAMES[Number(type) as CopyType]}` },
    fullDescription: { text: description },
    help: { text: "Reuse or merge the code. To keep a copy, put `// precedent: allow REASON` on the line above it." },
    defaultConfiguration: { level: "warning" },
    properties: { tags: ["maintainability"] },
  }));
  const run = {
    tool: { driver: { name: "precedent", semanticVersion: VERSION, rules } },
    invocations: invocationsOf(findings),
    results: findings.groups.flatMap(resultsOf),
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

function resultsOf(group: Group): object[] {
  const fresh = group.places.filter((place) => place.isNew);
  // A pull request is annotated only on its own lines, so each new copy needs a result. All but the first
  // relate only to the group's lead places: a family of thousands must not give millions of locations.
  return (fresh.length > 0 ? fresh : [group.places[0]]).map((place, index) => {
    const others = (index === 0 ? group.places : group.places.slice(0, 2)).filter((other) => other !== place);
    return {
      ruleId: RULES[group.type].id,
      level: "warning",
      message: { text: messageOf(group, place, others) },
      locations: [sarifLocation(place)],
      relatedLocations: others.map((other, at) => ({
        id: at + 1,
        ...sarifLocation(other),
        message: { text: literal(titleOf(other)) },
      })),
      // The id survives moves and reformatting, so an alert is not closed and opened again.
      partialFingerprints: { "precedentGroup/v1": `${group.id}:${index + 1}` },
      rank: Math.round(group.score * 100),
      properties: { group: group.id },
    };
  });
}

function messageOf(group: Group, place: Place, others: Place[]): string {
  const links = others.slice(0, LINKED_PLACES).map((other, at) => `[${literal(locationOf(other))}](${at + 1})`);
  const unlinked = group.places.length - 1 - links.length;
  const where = `${links.join(", ")}${unlinked > 0 ? ` and ${unlinked} more` : ""}`;
  // The likeness, the difference and the advice are true of the first place only.
  const details =
    place === group.places[0]
      ? [likenessOf(group), group.difference, `advice: ${group.advice}`].filter(Boolean).join("; ")
      : "a further copy";
  return `${literal(titleOf(place))} duplicates ${where}: ${literal(printable(details))}. See \`precedent show ${shortId(group)}\`.`;
}

function sarifLocation(place: Place): object {
  return {
    physicalLocation: {
      artifactLocation: { uri: place.path.split("/").map(encodeURIComponent).join("/"), uriBaseId: "%SRCROOT%" },
      region: { startLine: place.startLine, endLine: place.endLine },
    },
  };
}

/** In a SARIF message, square brackets make links and braces make placeholders. */
function literal(text: string): string {
  return text.replace(/[\\[\]]/g, "\\$&").replace(/[{}]/g, "$&$&");
}
