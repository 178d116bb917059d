// The watcher's end of its socket: one request to a connection, and answers back.

import type { Socket } from "bun";
import type { Envelope } from "./client.ts";

/** Whoever waits for an answer. */
export interface Asker {
  /** Resolves once the text has left this process, or never will. */
  send(text: string): Promise<void>;
  isGone(): boolean;
}

interface Connection {
  received: Buffer[];
  unsent?: { bytes: Buffer; onSent(): void };
  isClosed: boolean;
}

export function listen(path: string, handle: (envelope: Envelope, asker: Asker) => Promise<void>): void {
  Bun.listen<Connection>({
    unix: path,
    socket: {
      open(socket) {
        socket.data = { received: [], isClosed: false };
      },
      data(socket, chunk) {
        socket.data.received.push(Buffer.from(chunk));
        if (chunk.at(-1) !== 10) return;
        const end = (): void => void socket.end();
        const text = Buffer.concat(socket.data.received).toString();
        Promise.try(() => handle(JSON.parse(text), askerAt(socket))).then(end, end);
      },
      drain: flush,
      close(socket) {
        socket.data.isClosed = true;
        flush(socket);
      },
    },
  });
}

function askerAt(socket: Socket<Connection>): Asker {
  return {
    send: (text) =>
      new Promise((onSent) => {
        socket.data.unsent = { bytes: Buffer.from(text), onSent };
        flush(socket);
      }),
    isGone: () => socket.data.isClosed,
  };
}

function flush(socket: Socket<Connection>): void {
  const { unsent, isClosed } = socket.data;
  if (!unsent) return;
  const written = isClosed ? -1 : socket.write(unsent.bytes);
  const isDone = written < 0 || written === unsent.bytes.length;
  socket.data.unsent = isDone ? undefined : { ...unsent, bytes: unsent.bytes.subarray(written) };
  if (isDone) unsent.onSent();
}
