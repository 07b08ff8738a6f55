// What would follow some picks. The engine knows, so the board asks it and remembers.

import type { Skin } from "../skins/skin";
import type { Peek, View } from "../view";
import { signature } from "./stacks";

/** The views of one position, by their picks. */
export class Lookahead {
  private readonly asked = new Map<string, Promise<View>>();
  private readonly answered = new Map<string, View>();

  constructor(private readonly peek: Peek) {}

  learn(picks: readonly string[], view: View): void {
    this.answered.set(picks.join(" "), view);
  }

  known(picks: readonly string[]): View | undefined {
    return this.answered.get(picks.join(" "));
  }

  async view(picks: string[]): Promise<View> {
    const known = this.known(picks);
    if (known) return known;
    const key = picks.join(" ");
    const answer = this.asked.get(key) ?? this.peek(picks);
    this.asked.set(key, answer);
    try {
      this.learn(picks, await answer);
      return await answer;
    } finally {
      this.asked.delete(key);
    }
  }
}

/** A way for the piece in hand to go. */
export interface Route {
  /** The whole list of picks that takes it. */
  picks: string[];
  /** The places that it lands on, in order. */
  stops: string[];
  /** The signature of the pieces that it leaves, so that routes with the same result can be merged. */
  result: string;
}

/** The places among a view's next picks. */
export function nextPlaces(view: View): string[] {
  return view.next.filter((id) => !view.buttons.some((button) => button.id === id));
}

/** Every route of the piece that is in hand after `picks`. */
export async function routesAfter(
  ahead: Lookahead,
  entry: Skin["entry"],
  picks: string[],
  passed: string[] = [],
): Promise<Route[]> {
  const held = await ahead.view(picks);
  const branches = nextPlaces(held).map(async (target): Promise<Route[]> => {
    const route = { picks: [...picks, target], stops: [...passed, target], result: "" };
    if (entry !== "hops" && entry !== "steps") return [route];
    const landed = await ahead.view(route.picks);
    // A hopping piece stays in hand, and a stepping one is picked up again.
    const goesOn = entry === "hops" ? landed.selected === target : landed.next.includes(target);
    const again = entry === "hops" ? route.picks : [...route.picks, target];
    const longer = goesOn ? await routesAfter(ahead, entry, again, route.stops) : [];
    return [{ ...route, result: signature(landed.pieces) }, ...longer];
  });
  return (await Promise.all(branches)).flat();
}

/** The shortest routes to a place, one for each result. If there are several, the person must choose. */
export function routesTo(routes: Route[], place: string): Route[] {
  const arriving = routes.filter(({ stops }) => stops.at(-1) === place);
  const fewest = Math.min(...arriving.map(({ stops }) => stops.length));
  const shortest = arriving.filter(({ stops }) => stops.length === fewest);
  return shortest.filter((route) => shortest.find(({ result }) => result === route.result) === route);
}

/** The picks without the piece in hand, or else without the last step. */
export function undoStep(picks: readonly string[], view: View): string[] {
  return picks.slice(0, view.selected === null ? -2 : -1);
}
