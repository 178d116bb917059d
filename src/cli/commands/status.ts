// precedent status

import { VERSION } from "../../base/build.ts";
import { messageOf } from "../../base/errors.ts";
import { counted, printable } from "../../base/text.ts";
import { describeFilter } from "../../filter/filter.ts";
import type { Part } from "../../harness/file-format.ts";
import { whereInstalled } from "../../harness/installed.ts";
import { findProject } from "../../project/project.ts";
import { weekLine } from "../../report/log.ts";
import { untoldLine } from "../../requests/hooks.ts";
import { withSessions } from "../../requests/queries.ts";
import { shownToAgent } from "../../requests/shown.ts";
import type { Sessions } from "../../session/sessions.ts";
import { groupsWithNews, newsIn } from "../../session/told.ts";
import { errorLogFile, loggedErrors } from "../../store/error-log.ts";
import { homeFolder } from "../../store/home.ts";
import { readLog } from "../../store/outcome-log.ts";
import { listSessions } from "../../store/sessions.ts";
import { askWatcher } from "../../watcher/client.ts";
import type { Command } from "../command.ts";

const SHOWN = 20;
const SHOWN_ERRORS = 5;

export const command: Command = {
  options: {},
  async run({ folder }) {
    const project = findProject(folder);
    const sections = await withSessions(project, async (sessions) => [
      await section("precedent", async () => [`${VERSION}, with its state in ${homeFolder()}`]),
      await section("project", async () => [
        `${project.root} (${project.kind === "folder" ? "no git and no manifest, so hooks do nothing here" : project.kind})`,
      ]),
      await section("watcher", async () => {
        const answer = await askWatcher(project, { kind: "ping" });
        return [
          answer ? `running, ${answer.output ? `pid ${answer.output}` : "and too busy to answer"}` : "not running",
        ];
      }),
      await section("files", () => fileLines(sessions)),
      await section("allows", () => allowLines(sessions)),
      await section("sessions", () => sessionLines(sessions)),
      await section("this week", async () => [weekLine(readLog(project), new Date())]),
      await section("filter", async () => [describeFilter()]),
      await section("hooks", () => installedLines("hooks", project.root)),
      await section("find tool", () => installedLines("find tool", project.root)),
      await section("errors", async () => errorLines()),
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

function errorLines(): string[] {
  const errors = loggedErrors().slice(-SHOWN_ERRORS);
  return errors.length > 0 ? [...errors, `(more in ${errorLogFile()})`] : [];
}

async function installedLines(part: Part, root: string): Promise<string[]> {
  return whereInstalled(part, root).map(({ harness, scope, path }) => `${harness} (${scope}): ${path}`);
}

function capped(lines: string[]): string[] {
  return lines.length > SHOWN ? [...lines.slice(0, SHOWN), `  … and ${lines.length - SHOWN} more`] : lines;
}

function fileLines({ engine: { workspace } }: Sessions): Promise<string[]> {
  return workspace.withView(async ({ snapshot }) => {
    const files = await workspace.filesOf(snapshot.fileIds);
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

function allowLines({ engine: { workspace } }: Sessions): Promise<string[]> {
  return workspace.withView(async ({ snapshot }) => {
    const files = await workspace.filesOf(snapshot.fileIds);
    const allows = files.flatMap(({ path, syntax }) => syntax.allows.map((allow) => ({ path, ...allow })));
    const idle = allows.filter(({ covers }) => !covers).map(({ path, line }) => `  ${path}:${line} covers nothing`);
    return allows.length > 0 ? [counted(allows.length, "`precedent: allow` comment"), ...capped(idle)] : [];
  });
}

async function sessionLines(sessions: Sessions): Promise<string[]> {
  const lines: string[] = [];
  for (const { name, used, isSuspended } of listSessions(sessions.engine.project.root)) {
    lines.push(
      `${name}: ${isSuspended ? "suspended" : "active"}, last used ${new Date(used).toISOString().slice(0, 16)}Z`,
    );
    lines.push(
      ...capped(await untoldLines(sessions, name).catch((error: unknown) => [`  error: ${messageOf(error)}`])),
    );
  }
  return lines;
}

async function untoldLines(sessions: Sessions, name: string): Promise<string[]> {
  const session = sessions.get(name);
  if (!session || session.isSuspended) return session?.memory.untold.map((line) => `  never told: ${line}`) ?? [];
  return sessions.engine.workspace.withView(async (view) => {
    const { findings, dropped } = await shownToAgent(sessions, session, view);
    const untold = groupsWithNews(findings.groups, newsIn(findings, session.memory)).map(
      (group) => `  not told yet: ${untoldLine(group)}`,
    );
    return dropped > 0
      ? [`  ${counted(dropped, "group")} dropped by the filter; \`check --no-filter\` lists them`, ...untold]
      : untold;
  });
}
