// Keeps what is too large for an address, such as an analysis, so that a screen can name it and find it after a reload.

import type { GameRecord, Line, Puzzle, Review, Spot } from "./messages";
import { go } from "./route";
import { recall, remember } from "./settings";

export interface Study {
  record: GameRecord;
  leg: number;
  /** The tokens that lead to the position on the board. */
  path: string[];
  tab: "lines" | "review";
  review?: { leg: number; verdicts: Review };
}

/** A puzzle, or a mistake to try again. */
export interface Task extends Puzzle {
  mistake?: { token: string; better: Line | null };
}

interface Things {
  study: Study;
  spot: Spot;
  tasks: Task[];
  records: { records: GameRecord[]; warnings: string[] };
}

/** The oldest beyond this many are forgotten, since storage is small. */
const KEPT = 20;
const inMemory = new Map<string, unknown>();

export function shelve<K extends keyof Things>(kind: K, thing: Things[K], key = newKey()): string {
  const name = `${kind}.${key}`;
  const names = [name, ...(recall<string[]>("shelf") ?? []).filter((other) => other !== name)];
  for (const old of names.splice(KEPT)) {
    inMemory.delete(old);
    remember(old, undefined);
  }
  inMemory.set(name, thing);
  remember("shelf", names);
  remember(name, thing);
  return key;
}

export function shelved<K extends keyof Things>(kind: K, key: string | undefined): Things[K] | undefined {
  const name = `${kind}.${key}`;
  return (inMemory.get(name) as Things[K] | undefined) ?? recall<Things[K]>(name);
}

function newKey(): string {
  return Math.random().toString(36).slice(2, 10);
}

export function shelveRecord(record: GameRecord, tab: Study["tab"], leg = 0, path: string[] = []): string {
  return shelve("study", { record, leg, path, tab });
}

/** For a spot without moves. */
export function shelvePosition({ game, options = {}, start = null }: Spot): string {
  const legs = [{ start, comment: "", plies: [], scores: null }];
  return shelveRecord({ game, options, names: [], tags: [], legs }, "lines");
}

export function playFrom(spot: Spot): void {
  go("new", spot.game, shelve("spot", spot));
}
