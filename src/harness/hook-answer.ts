// Gets one work tree's answer to a hook. The work happens in another process, so that the hook can keep its deadline:
// in the watcher, which is started if need be, and only if that cannot answer in one helper beside it.

import type { Project } from "../project/project.ts";
import type { Answer, HookRequest } from "../requests/request.ts";
import { answerReader } from "../watcher/answers.ts";
import { askWatcher, spawnServer } from "../watcher/client.ts";

type OnEarly = (answer: Answer) => void;

const FIRST_PAUSE_MS = 5;

/** A late process runs on, so that its baseline, its index or its findings are there for the next stop. */
export function hookAnswerOf(project: Project, request: HookRequest, sendEarly: OnEarly): Promise<Answer> {
  const { promise, resolve, reject } = Promise.withResolvers<Answer>();
  let early: Answer | undefined;
  const onEarly = (answer: Answer): void => {
    early = answer;
    sendEarly(answer);
  };
  const askChild = (...command: string[]): Promise<Answer | undefined> =>
    answerFrom(spawnServer(command, project, request), onEarly);
  const onSilence = (): void => {
    askChild("serve-request", "--hurry").then((answer) => answer && !answer.isUnfinished && resolve(answer), reject);
  };
  const askOnce = async (): Promise<Answer | undefined> => {
    const mayStartWatcher = request.event !== "end";
    let answer = await askWatcher(project, request, { onEarly, onSilence });
    // A process that died after its early answer would only die again.
    if (!answer && !early && mayStartWatcher) answer = await askChild("serve-watcher");
    if (!early && (answer ? answer.isUnfinished : !mayStartWatcher)) answer = await askChild("serve-request");
    return answer && !answer.isUnfinished ? answer : (early ?? answer);
  };
  const ask = async (): Promise<Answer> => {
    for (let pause = FIRST_PAUSE_MS; ; pause *= 2) {
      const answer = await askOnce();
      if (answer) return answer;
      // Another process holds the lock: a watcher that is not listening yet, or a helper.
      await Bun.sleep(pause);
    }
  };
  ask().then(resolve, reject);
  return promise;
}

/** Undefined if the child leaves without an answer, as it does when its place is taken. */
async function answerFrom(child: Bun.Subprocess, onEarly: OnEarly): Promise<Answer | undefined> {
  let last: Answer | undefined;
  const read = answerReader((answer) => {
    if (answer.isEarly) onEarly(answer);
    else last = answer;
  });
  for await (const chunk of child.stdout as ReadableStream<Uint8Array>) {
    read(chunk);
    if (last?.wantsWatcher) return last;
  }
  const code = await child.exited;
  if (last || code === 0) return last;
  return { isUnfinished: true, complaint: `the checking process died (${child.signalCode ?? `exit ${code}`})` };
}
