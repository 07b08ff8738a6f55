// A view's facts. Those that begin with a side's name, such as "White pips", belong beside that player.

import type { ComponentChildren } from "preact";
import type { View } from "../view";

export function factsOf(view: View, player: number): string[] {
  const prefix = `${view.players[player - 1]?.name} `;
  const own = view.facts.filter(([label]) => label.startsWith(prefix));
  return own.map(([label, value]) => `${label.slice(prefix.length)}\u00a0${value}`);
}

interface Props {
  view: View;
  /** Leaves out what `factsOf` gives. */
  sharedOnly?: boolean;
  children?: ComponentChildren;
}

export function Facts({ view, sharedOnly, children }: Props) {
  const isOwn = (label: string) => view.players.some(({ name }) => label.startsWith(`${name} `));
  const facts = view.facts.filter(([label]) => !(sharedOnly && isOwn(label)));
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
