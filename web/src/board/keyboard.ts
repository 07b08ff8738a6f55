// The board is one tab stop. Arrow keys walk a cursor over it, Enter picks and Escape cancels.

import { useState } from "preact/hooks";
import type { Box } from "../skins/layout";
import { DIRECTIONS, siteToward } from "./aim";
import type { Control } from "./controls";
import type { Entry } from "./entry";
import type { Stage } from "./scene";

type Site = Box & { id: string };

export function useKeyboard(stage: Stage, entry: Entry, controls: Control[], activate: (id: string) => void) {
  const [chosen, setChosen] = useState<{ id: string; offer: string }>();
  const promotions = controls.filter(({ id }) => stage.skin.pieceButtons?.includes(id) || id === "cancel");
  const sites: Site[] = promotions.length > 0 ? promotions : [...stage.layout.places, ...controls];
  const find = (id: string | undefined) => sites.find((site) => site.id === id);
  // When the dice become the next thing to do, the cursor goes to them until it is moved.
  const offer = controls.find(({ invites }) => invites)?.id ?? "";
  const offered = chosen?.offer === offer ? undefined : find(offer);
  const cursor = offered ?? find(chosen?.id) ?? find(entry.view.next[0]) ?? sites[0];

  /** Steps through the places that can be picked, which may lie far apart. */
  function nextChoice(step: number): Site | undefined {
    const ids = [...entry.view.next, ...controls.map(({ id }) => id)];
    const choices = sites.filter(({ id }) => ids.includes(id));
    const index = cursor ? choices.indexOf(cursor) : -1;
    return choices.at(index < 0 ? 0 : (index + step) % choices.length);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key } = event;
    if (event.ctrlKey || event.altKey || event.metaKey || !cursor) return;
    const direction = DIRECTIONS[key];
    let reached: Site | undefined = cursor;
    if (direction) reached = siteToward(sites, cursor, direction);
    else if (key === "PageDown" || key === "PageUp") reached = nextChoice(key === "PageDown" ? 1 : -1);
    else if (key === "Enter" || key === " ") activate(cursor.id);
    else if ((key === "Escape" || key === "Backspace") && entry.picks.length > 0) entry.cancel();
    else return;
    event.preventDefault();
    event.stopPropagation();
    if (promotions.length === 0 || reached !== cursor) setChosen({ id: (reached ?? cursor).id, offer });
  }

  return { cursor, onKeyDown };
}
