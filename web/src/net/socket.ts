// The transport to `engine serve`: one WebSocket, which reconnects by itself.

import type { Answer, Push, Requests, RequestType, ServerMessage } from "../messages";
import { type Connection, Refusal, type Transport } from "./transport";

const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 5000;
const PING_MS = 3000;
/** The server ends a connection that sends more. */
const MESSAGE_BYTES = 1_000_000;

interface Waiter {
  resolve(value: never): void;
  reject(error: Refusal): void;
}

export class SocketTransport implements Transport {
  connection: Connection = { status: "connecting", epoch: 0 };

  private socket?: WebSocket;
  private lastId = 0;
  private retryMs = FIRST_RETRY_MS;
  private retry?: number;
  private readonly waiters = new Map<number, Waiter>();
  private readonly pushListeners = new Set<(push: Push) => void>();
  private readonly connectionListeners = new Set<(connection: Connection) => void>();

  constructor(private token: string) {
    document.addEventListener("visibilitychange", () => document.hidden || this.wake());
    this.connect();
  }

  changeToken(token: string): void {
    this.token = token;
    this.connect();
  }

  ask<T extends RequestType>(type: T, fields: Requests[T][0]): Promise<Answer<T>> & { id: number } {
    const id = ++this.lastId;
    const answer = new Promise<Answer<T>>((resolve, reject) => {
      const text = JSON.stringify({ ...fields, id, type });
      if (!this.socket || (this.connection.status !== "open" && type !== "hello")) {
        reject(new Refusal("offline", "There is no connection."));
      } else if (new TextEncoder().encode(text).length > MESSAGE_BYTES) {
        reject(new Refusal("refused", "That is too large: the page takes at most 1 MB."));
      } else {
        this.waiters.set(id, { resolve, reject });
        this.socket.send(text);
      }
    });
    return Object.assign(answer, { id });
  }

  onPush(listener: (push: Push) => void): () => void {
    this.pushListeners.add(listener);
    return () => this.pushListeners.delete(listener);
  }

  onConnection(listener: (connection: Connection) => void): () => void {
    this.connectionListeners.add(listener);
    return () => this.connectionListeners.delete(listener);
  }

  private change(change: Partial<Connection>): void {
    this.connection = { ...this.connection, ...change };
    for (const listener of this.connectionListeners) listener(this.connection);
  }

  private connect(): void {
    this.hangUp("connecting");
    const socket = new WebSocket(`ws://${location.host}/socket`);
    this.socket = socket;
    socket.onopen = () => void this.greet();
    socket.onmessage = ({ data }) => this.receive(JSON.parse(data));
    socket.onclose = () => {
      this.hangUp("connecting");
      // A hidden page tries again when it is next shown.
      if (!document.hidden) this.retry = setTimeout(() => this.connect(), this.retryMs);
      this.retryMs = Math.min(this.retryMs * 2, LAST_RETRY_MS);
    };
  }

  private hangUp(status: Connection["status"]): void {
    clearTimeout(this.retry);
    if (this.socket) this.socket.onclose = null;
    this.socket?.close();
    this.socket = undefined;
    for (const { reject } of this.waiters.values()) reject(new Refusal("offline", "The connection was lost."));
    this.waiters.clear();
    this.change({ status });
  }

  private async greet(): Promise<void> {
    try {
      const welcome = await this.ask("hello", { token: this.token });
      this.retryMs = FIRST_RETRY_MS;
      this.change({ status: "open", welcome, epoch: this.connection.epoch + 1 });
    } catch (error) {
      if (error instanceof Refusal && error.kind === "token") this.hangUp("refused");
    }
  }

  private receive(message: ServerMessage): void {
    if (message.type !== "reply" && message.type !== "error") {
      for (const listener of this.pushListeners) listener(message);
      return;
    }
    if (message.id === null) return;
    const waiter = this.waiters.get(message.id);
    this.waiters.delete(message.id);
    if (message.type === "reply") waiter?.resolve(message.value as never);
    else waiter?.reject(new Refusal(message.kind, message.error));
  }

  /** A phone that has slept may hold a socket that is dead and does not know it. */
  private wake(): void {
    if (this.connection.status === "connecting") this.connect();
    if (this.connection.status !== "open") return;
    const timer = setTimeout(() => this.connect(), PING_MS);
    const stopWaiting = () => clearTimeout(timer);
    this.ask("ping", {}).then(stopWaiting, stopWaiting);
  }
}
