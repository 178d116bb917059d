// Hook events, as each harness sends them.

export const HARNESSES = ["omp", "claude-code", "codex"];

const EVENT_NAMES = { start: "SessionStart", stop: "Stop", end: "SessionEnd" };

/** The arguments and standard input of one event. */
export function hookCall(harness, event, cwd, { session = harness, continued = false, source = "startup" } = {}) {
  if (harness === "omp") {
    return { args: ["hook", "omp", event, "--session", session, ...(continued ? ["--continued"] : [])], input: "" };
  }
  const fields = { start: { source }, stop: { stop_hook_active: continued }, end: { reason: "other" } }[event];
  const input = JSON.stringify({ session_id: session, cwd, hook_event_name: EVENT_NAMES[event], ...fields });
  return { args: ["hook", harness], input };
}

/** The note that would reach the agent, or the empty string. Throws on an answer that the harness would mind. */
export function noteIn(harness, { code, stdout, stderr }) {
  if (code !== 0) throw new Error(`hook ${harness} exited ${code}: ${stderr}`);
  if (stdout === "") return "";
  const reply = harness === "omp" ? undefined : JSON.parse(stdout);
  const note = reply?.decision === "block" ? reply.reason : (reply?.hookSpecificOutput?.additionalContext ?? stdout);
  if (!note.startsWith("precedent:")) throw new Error(`hook ${harness} printed no note: ${stdout}`);
  return note;
}

export function hook(project, harness, event, { env, ...options } = {}) {
  const { args, input } = hookCall(harness, event, project.root, options);
  return noteIn(harness, project.run(args, { input, env }));
}

/** The files of the copies that a note's items name. */
export function itemsOf(note) {
  return [...note.matchAll(/^\d+\. (.+?):\d+-\d+ /gm)].map((match) => match[1]).sort();
}
