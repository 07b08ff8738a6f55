// A view's facts, some of which belong beside a player.

import type { ComponentChildren } from "preact";
import { drawsFact } from "../board";
import type { View } from "../view";
import { factInWords } from "../words";

/** What a fact says of one side: "White pips" is White's, and "Finished: Red 1, Blue 0" has a part for each. */
function partFor(side: string, [label, value]: [string, string]): string | undefined {
  const prefix = `${side} `;
  if (label.startsWith(prefix)) return factInWords(label.slice(prefix.length), value);
  const part = value.split(", ").find((part) => part.startsWith(prefix));
  return part && factInWords(label.toLowerCase(), part.slice(prefix.length));
}

export function factsOf(view: View, player: number): string[] {
  return view.facts.flatMap((fact) => partFor(view.players[player - 1]?.name ?? "", fact) ?? []);
}

interface Props {
  game: string;
  view: View;
  /** Leaves out what `factsOf` gives. */
  sharedOnly?: boolean;
  children?: ComponentChildren;
}

/** What the board draws is only spoken here, so that a check does not push the board about. */
export function Facts({ game, view, sharedOnly, children }: Props) {
  const shared = view.facts.filter((fact) => !view.players.some(({ name }) => partFor(name, fact)));
  const bySide = view.players.map(({ name }, index) => [name, factsOf(view, index + 1).join(" · ")] as const);
  const facts = [...(sharedOnly ? [] : bySide.filter(([, text]) => text !== "")), ...shared];
  return (
    <div class="facts">
      <dl class="grow">
        {facts.map(([label, value]) => (
          <div key={label} class={drawsFact(game, label) ? "unseen" : undefined}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {children}
    </div>
  );
}
