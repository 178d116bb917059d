// Precedent's extension for oh-my-pi.
// `precedent install omp` writes and upgrades this file, and `precedent uninstall omp` removes it, unless you edit it.
// It only starts the program and passes its answer back. It runs inside oh-my-pi, so it imports nothing and never throws.

const PROGRAM: string[] = ["precedent"];
const TOOLS: Tool[] = [];

/** The program gives up by itself after 4 s. This is for one that is broken. */
const TIMEOUT_MS = 5000;
/** oh-my-pi complains of a shutdown handler that takes 2 s. */
const SHUTDOWN_WAIT_MS = 1500;
/** A first search may have to read the whole project. */
const TOOL_TIMEOUT_MS = 15_000;
const NOTE = /^precedent: \d+ duplicates? introduced this session\n/;
/** Twice what the program ever prints. */
const LONGEST_NOTE = 4000;

interface Context {
  cwd: string;
  mode: string;
  hasUI: boolean;
  agent?: { kind: string };
  ui: { notify(text: string, level: "warning"): void };
  sessionManager: { getSessionId(): string; getEntries(): { type: string }[] };
}

interface StopEvent {
  stop_hook_active: boolean;
  messages?: { content?: unknown }[];
  last_assistant_message?: { stopReason?: string };
  signal: AbortSignal;
}

interface Continuation {
  continue: true;
  additionalContext: string;
}

/** `query` and `from` describe its arguments. */
type Tool = Record<"name" | "title" | "description" | "query" | "from", string>;

interface Schema {
  describe(text: string): Schema;
  optional(): Schema;
}

interface Host {
  zod: { object(fields: Record<string, Schema>): Schema; string(): Schema };
  registerTool(definition: object): void;
  on<Event>(name: string, handler: (event: Event, context: Context) => Promise<unknown>): void;
  exec(
    command: string,
    args: string[],
    options: { timeout: number; signal?: AbortSignal },
  ): Promise<{ stdout: string; code: number; killed: boolean }>;
}

interface Session {
  id: string;
  folder: string;
}

export default function precedent(host: Host): void {
  let current: Session | undefined;
  /** Whether the agent has had a note since the person's last prompt. */
  let noted = false;
  /** A note that has not been seen to arrive: oh-my-pi drops it if another extension's continuation wins. */
  let offered: string | undefined;
  let queue: Promise<unknown> = Promise.resolve();

  // A move to another folder has no event of its own, so each prompt looks for one.
  for (const name of ["session_start", "session_switch", "session_branch", "before_agent_start"]) {
    host.on(name, (event: { prompt?: string }, context) =>
      inTurn(() => {
        look([event.prompt], context);
        return follow(context);
      }),
    );
  }
  host.on("session_stop", (event: StopEvent, context) => inTurn(() => stop(event, context)));
  host.on("session_shutdown", () => Promise.race([inTurn(leave), pause(SHUTDOWN_WAIT_MS)]));
  for (const tool of TOOLS) offer(host, tool);

  /** Runs steps one at a time, so that a quick first prompt waits for the baseline, and hides their failures. */
  function inTurn(step: () => Promise<unknown>): Promise<unknown> {
    queue = queue.then(step).catch(() => undefined);
    return queue;
  }

  async function follow(context: Context): Promise<void> {
    const id = context.sessionManager.getSessionId();
    if ((current?.id === id && current.folder === context.cwd) || isSubagent(context)) return;
    await leave();
    current = { id, folder: context.cwd };
    await call("start", current);
  }

  async function leave(): Promise<void> {
    const left = current;
    current = undefined;
    if (left) await call("end", left, takeUnheard());
  }

  /** Looks for the offered note among texts that went to the model. */
  function look(texts: unknown[], context: Context): void {
    if (offered === undefined || !texts.includes(offered)) return;
    // oh-my-pi hides the note from the person.
    if (context.hasUI) context.ui.notify(offered, "warning");
    else console.error(offered);
    noted = true;
    offered = undefined;
  }

  function takeUnheard(): string[] {
    const flags = offered === undefined ? [] : ["--unheard"];
    offered = undefined;
    return flags;
  }

  async function stop(event: StopEvent, context: Context): Promise<Continuation | undefined> {
    look(
      (event.messages ?? []).map(({ content }) => content),
      context,
    );
    // The flag alone will not do: it is also set when another extension asked for the turn.
    noted &&= event.stop_hook_active;
    // A note would send another request, and could pass a failed run off as a success.
    const reason = event.last_assistant_message?.stopReason;
    if (reason === "error" || reason === "aborted") return undefined;
    await follow(context);
    if (!current) return undefined;

    const flags = [
      ...takeUnheard(),
      ...(noted ? ["--continued"] : []),
      ...(context.mode === "print" ? ["--print"] : []),
    ];
    const note = await call("stop", current, flags, event.signal);
    if (noted || !NOTE.test(note) || note.length > LONGEST_NOTE) return undefined;
    offered = note;
    return { continue: true, additionalContext: note };
  }

  /** What the program printed, or nothing if it is missing or did not end well. */
  async function call(action: string, session: Session, flags: string[] = [], signal?: AbortSignal): Promise<string> {
    const [command, ...args] = [...PROGRAM, "hook", "omp", action, "--session", session.id, "-C", session.folder];
    try {
      const { stdout, code, killed } = await host.exec(command, [...args, ...flags], { timeout: TIMEOUT_MS, signal });
      return killed || code !== 0 ? "" : stdout.trimEnd();
    } catch {
      return "";
    }
  }
}

function offer(host: Host, { name, title, description, query, from }: Tool): void {
  try {
    const { zod } = host;
    host.registerTool({
      // oh-my-pi has a `find` of its own.
      name: `precedent_${name}`,
      label: title,
      description,
      parameters: zod.object({ query: zod.string().describe(query), from: zod.string().optional().describe(from) }),
      approval: "read",
      // Or the model would get only its name.
      loadMode: "essential",
      async execute(_id: string, question: object, signal: AbortSignal, _onUpdate: unknown, context: Context) {
        const { text, isError } = await search(host, question, context.cwd, signal);
        return { content: [{ type: "text", text }], isError };
      },
    });
  } catch {
    // An oh-my-pi that takes no such tool still runs the checks.
  }
}

async function search(
  host: Host,
  question: object,
  folder: string,
  signal: AbortSignal,
): Promise<{ text: string; isError: boolean }> {
  const [command, ...args] = [...PROGRAM, "serve-tool", "-C", folder, JSON.stringify(question)];
  let cause = "the program is missing or broken";
  try {
    const { stdout, killed } = await host.exec(command, args, { timeout: TOOL_TIMEOUT_MS, signal });
    if (killed) cause = `no answer within ${TOOL_TIMEOUT_MS / 1000} s`;
    const answer = JSON.parse(stdout);
    if (typeof answer.text === "string") return answer;
  } catch {
    // The cause above says all that the agent can use.
  }
  return { text: `precedent cannot search: ${cause}. Carry on without it.`, isError: true };
}

/** A subagent gets no stop event; what it writes is told to its parent. `agent` arrived in oh-my-pi 18.3.2. */
function isSubagent(context: Context): boolean {
  if (context.agent) return context.agent.kind === "sub";
  return context.sessionManager.getEntries().some((entry) => entry.type === "session_init");
}

function pause(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds).unref());
}
