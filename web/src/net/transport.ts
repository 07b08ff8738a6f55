// All that the page needs of whatever runs the engine.

import type { Answer, ErrorKind, Push, Requests, RequestType, Welcome } from "../messages";

export interface Connection {
  /** `refused` lasts until there is a new token. */
  status: "connecting" | "open" | "refused";
  /** The latest, which stays while the connection is down. */
  welcome?: Welcome;
  /** It counts the connections made. A new one has no subscriptions, so screens ask again. */
  epoch: number;
}

export interface Transport {
  readonly connection: Connection;
  /** The pushes that a request causes carry its `id`. It fails with a `Refusal`. */
  ask<T extends RequestType>(type: T, fields: Requests[T][0]): Promise<Answer<T>> & { id: number };
  /** These two return a function that stops listening. */
  onPush(listener: (push: Push) => void): () => void;
  onConnection(listener: (connection: Connection) => void): () => void;
}

export class Refusal extends Error {
  constructor(
    readonly kind: ErrorKind | "offline",
    message: string,
  ) {
    super(message);
  }
}

/** Whether a failure only means that things have moved on, or that the page is offline, which it shows anyway. */
export function isHarmless(error: unknown): boolean {
  return error instanceof Refusal && ["stale", "stopped", "offline"].includes(error.kind);
}
