// The page's one transport, and the hooks by which screens use it.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Game, Spot, Welcome } from "../messages";
import { redirect } from "../route";
import { recall, remember } from "../settings";
import { complain, messageOf } from "../ui/notices";
import type { Peek } from "../view";
import { SocketTransport } from "./socket";
import { type Connection, isHarmless, type Transport } from "./transport";

/** Moves a token from the link to storage, so that it outlasts a reload and stays out of the address bar. */
function takeToken(): string | undefined {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token === null) return undefined;
  remember("token", token);
  redirect("start");
  return token;
}

function connect(): Transport {
  const socket = new SocketTransport(takeToken() ?? recall<string>("token") ?? "");
  addEventListener("hashchange", () => {
    const token = takeToken();
    if (token !== undefined) socket.changeToken(token);
  });
  // A server that is started again opens a new tab, whose token revives this one too.
  addEventListener("storage", ({ key }) => {
    if (key === "gamehouse.token") socket.changeToken(recall<string>("token") ?? "");
  });
  return socket;
}

export const server: Transport = connect();

/** Screens are drawn only after the first welcome. */
export function welcome(): Welcome {
  const { welcome } = server.connection;
  if (!welcome) throw new Error("the server has not answered yet");
  return welcome;
}

export function isHost(): boolean {
  return welcome().role === "host";
}

export function gameNamed(name: string | undefined): Game | undefined {
  return welcome().games.find((game) => game.name === name);
}

/** A handler for a failed request, for a screen that shows the message itself. */
export function reportTo(show: (message: string) => void): (error: unknown) => void {
  return (error) => {
    if (!isHarmless(error)) show(messageOf(error));
  };
}

/** Shows why a request failed, as a notice. */
export function report(error: unknown): void {
  if (!isHarmless(error)) complain(error);
}

/** Peeks in the game of the table that was joined. */
export function peekAtTable(state: number): Peek {
  return (picks) => server.ask("pick", { state, picks });
}

/** Peeks in any position. */
export function peekAtSpot(spot: Spot): Peek {
  return async (picks) => (await server.ask("look", { spot, picks })).view;
}

export function useConnection(): Connection {
  const [, setSeen] = useState(server.connection);
  useLayoutEffect(() => server.onConnection(setSeen), []);
  return server.connection;
}

interface Asked<T> {
  /** The last answer, which stays until the next comes. */
  value?: T;
  error?: string;
  /** Whether it answers the present `inputs`. */
  isFresh: boolean;
}

/** Asks again whenever `inputs`, compared as JSON, change or the connection is new. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown): Asked<T> {
  const { epoch } = useConnection();
  const key = JSON.stringify(inputs);
  const [answer, setAnswer] = useState<{ key?: string; value?: T; error?: string }>({});
  useLayoutEffect(() => {
    let isWanted = true;
    ask().then(
      (value) => isWanted && setAnswer({ key, value }),
      (error) => isWanted && !isHarmless(error) && setAnswer(({ value }) => ({ key, value, error: messageOf(error) })),
    );
    return () => {
      isWanted = false;
    };
  }, [key, epoch]);
  return { value: answer.value, error: answer.error, isFresh: answer.key === key };
}
