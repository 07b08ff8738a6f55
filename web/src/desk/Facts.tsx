// A view's facts, some of which belong beside a player.

import type { ComponentChildren } from "preact";
import type { View } from "../view";

/** What a fact says of one side: "White pips" is White's, and "Finished: Red 1, Blue 0" has a part for each. */
function partFor(side: string, [label, value]: [string, string]): string | undefined {
  const prefix = `${side} `;
  if (label.startsWith(prefix)) return `${label.slice(prefix.length)}\u00a0${value}`;
  const part = value.split(", ").find((part) => part.startsWith(prefix));
  return part && `${label.toLowerCase()}\u00a0${part.slice(prefix.length)}`;
}

export function factsOf(view: View, player: number): string[] {
  return view.facts.flatMap((fact) => partFor(view.players[player - 1]?.name ?? "", fact) ?? []);
}

interface Props {
  view: View;
  /** Leaves out what `factsOf` gives. */
  sharedOnly?: boolean;
  children?: ComponentChildren;
}

export function Facts({ view, sharedOnly, children }: Props) {
  const facts = view.facts.filter((fact) => !(sharedOnly && view.players.some(({ name }) => partFor(name, fact))));
  return (
    <div class="facts">
      <dl class="grow">
        {facts.map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {children}
    </div>
  );
}
