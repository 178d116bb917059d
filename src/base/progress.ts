// How long work tells its caller how far it has come.

export type OnProgress = (done: number, total: number) => void;
