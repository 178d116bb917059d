// Gets one work tree's answer to a hook. The work happens in another process, so that the hook can keep its deadline:
// in the watcher, which is started if need be, and only if that is stuck in one helper beside it.

import type { Project } from "../project/project.ts";
import type { Answer, HookRequest } from "../requests/request.ts";
import { answerReader, askWatcher, spawnServer } from "../watcher/client.ts";

type OnEarly = (answer: Answer) => void;

const FIRST_PAUSE_MS = 5;

/** A late process runs on, so that its baseline, its index or its findings are there for the next stop. */
export function hookAnswerOf(project: Project, request: HookRequest, onEarly: OnEarly): Promise<Answer> {
  const { promise, resolve, reject } = Promise.withResolvers<Answer>();
  let early: Answer | undefined;
  const listener = {
    onEarly(answer: Answer): void {
      early = answer;
      onEarly(answer);
    },
    onSilence: () =>
      void askChild("serve-request", project, request).then((answer) => answer && resolve(answer), reject),
  };
  const ask = async (): Promise<Answer> => {
    for (let pause = FIRST_PAUSE_MS; ; pause *= 2) {
      let answer = await askWatcher(project, request, listener);
      // A watcher that died after its early answer would only die again.
      if (!answer && !early && request.event !== "end")
        answer = await askChild("serve-watcher", project, request, listener.onEarly);
      else if (!answer) answer = { isUnfinished: true };
      if (answer?.isUnfinished) answer = early ?? (await askChild("serve-request", project, request));
      answer ??= early;
      if (answer) return answer;
      // Another process holds the lock: a watcher that is not listening yet, or a helper.
      await Bun.sleep(pause);
    }
  };
  ask().then(resolve, reject);
  return promise;
}

/** Undefined if the child leaves without an answer, as it does when its place is taken. */
async function askChild(
  command: "serve-watcher" | "serve-request",
  project: Project,
  request: HookRequest,
  onEarly?: OnEarly,
): Promise<Answer | undefined> {
  const child = spawnServer(command, project, request);
  let last: Answer | undefined;
  const read = answerReader((answer) => {
    if (answer.isEarly) onEarly?.(answer);
    else last = answer;
  });
  for await (const chunk of child.stdout as ReadableStream<Uint8Array>) {
    read(chunk);
    if (last?.wantsWatcher) return last;
  }
  const code = await child.exited;
  return (
    last ??
    (code === 0
      ? undefined
      : { isUnfinished: true, complaint: `the ${command} process died (${child.signalCode ?? code})` })
  );
}
