// precedent status

import { VERSION } from "../../base/build.ts";
import { messageOf } from "../../base/errors.ts";
import { counted, printable } from "../../base/text.ts";
import { findProject } from "../../files/project.ts";
import { describeFilter } from "../../filter/filter.ts";
import { installedHooks } from "../../harness/installed.ts";
import type { Checker } from "../../session/checker.ts";
import { shownBy, untoldLine } from "../../session/hooks.ts";
import { withChecker } from "../../session/queries.ts";
import { newsIn } from "../../session/told.ts";
import { homeFolder } from "../../store/home.ts";
import { loggedErrors } from "../../store/log.ts";
import { listSessions } from "../../store/sessions.ts";
import { askWatcher } from "../../watcher/client.ts";
import type { Command } from "../command.ts";

const SHOWN = 20;
const SHOWN_ERRORS = 5;

export const command: Command = {
  options: {},
  async run({ folder }) {
    const project = findProject(folder);
    const sections = await withChecker(project, async (checker) => [
      await section("precedent", async () => [`${VERSION}, with its state in ${homeFolder()}`]),
      await section("project", async () => [
        `${project.root} (${project.kind === "folder" ? "no git and no Cargo.toml, so hooks do nothing here" : project.kind})`,
      ]),
      await section("watcher", async () => {
        const pid = (await askWatcher(project, { kind: "ping" }))?.output;
        return [pid ? `running, pid ${pid}` : "not running"];
      }),
      await section("files", () => fileLines(checker)),
      await section("sessions", () => sessionLines(checker)),
      await section("filter", async () => [describeFilter()]),
      await section("hooks", async () =>
        installedHooks(project.root).map(({ harness, scope, path }) => `${harness} (${scope}): ${path}`),
      ),
      await section("errors", async () => loggedErrors().slice(-SHOWN_ERRORS)),
    ]);
    return { output: sections.join("") };
  },
};

/** This is the command for when things are broken, so one part's failure is only that part's line. */
async function section(title: string, read: () => Promise<string[]>): Promise<string> {
  const width = 11;
  const lines = await read().catch((error: unknown) => [`error: ${messageOf(error)}`]);
  return `${`${title}:`.padEnd(width)}${lines.map(printable).join(`\n${" ".repeat(width)}`) || "none"}\n`;
}

function capped(lines: string[]): string[] {
  return lines.length > SHOWN ? [...lines.slice(0, SHOWN), `  … and ${lines.length - SHOWN} more`] : lines;
}

function fileLines({ workspace }: Checker): Promise<string[]> {
  return workspace.withView(async ({ snapshot }) => {
    const files = await workspace.filesOf(snapshot.manifest);
    const indexed = files.filter(({ syntax }) => !syntax.skipped);
    const lines = indexed.reduce((sum, { syntax }) => sum + syntax.lines, 0);
    const skipped = [
      ...snapshot.skipped,
      ...files.flatMap(({ path, syntax }) => (syntax.skipped ? [[path, syntax.skipped]] : [])),
    ];
    const summary = `${indexed.length} indexed (${counted(lines, "line")}), ${skipped.length} skipped`;
    return [summary, ...capped(skipped.map(([path, reason]) => `  ${path}: ${reason}`))];
  });
}

async function sessionLines(checker: Checker): Promise<string[]> {
  const lines: string[] = [];
  for (const { name, used, isSuspended } of listSessions(checker.workspace.project.root)) {
    lines.push(
      `${name}: ${isSuspended ? "suspended" : "active"}, last used ${new Date(used).toISOString().slice(0, 16)}Z`,
    );
    lines.push(...capped(await untoldLines(checker, name).catch((error: unknown) => [`  error: ${messageOf(error)}`])));
  }
  return lines;
}

async function untoldLines(checker: Checker, name: string): Promise<string[]> {
  const session = checker.session(name);
  if (!session || session.isSuspended) return session?.memory.untold.map((line) => `  never told: ${line}`) ?? [];
  return checker.workspace.withView(async (view) => {
    const { findings, dropped } = await shownBy(checker, session, view);
    const untold = newsIn(findings, session.memory).groups.map((group) => `  not told yet: ${untoldLine(group)}`);
    return dropped > 0
      ? [`  ${counted(dropped, "group")} dropped by the filter; \`check --no-filter\` lists them`, ...untold]
      : untold;
  });
}
