// How long work tells its caller how far it has come.

/** `stage` names the work, where that is no longer what the caller began with. */
export type OnProgress = (done: number, total: number, stage?: string) => void;
