// Decides what the board shows, moment by moment, as moves arrive faster than they can be followed.

import type { Skin } from "../skins/skin";
import { playSound, type Sound } from "../sound";
import type { Effect, Piece, View } from "../view";
import type { BoardProps, Played } from "./props";
import { apply, difference, hitsVictim, signature } from "./stacks";

/** Effects that are under way together. */
export interface Beat {
  effects: Effect[];
  ms: number;
}

interface Frame {
  view: View;
  /** As they stood before the beat. */
  pieces: Piece[];
  beat?: Beat;
  /** The move of the queue that is being shown. */
  move?: Played;
  /** How long the dice tumble, while they do. */
  rollMs?: number;
}

const ROLL_MS = 400;
const SLIDE_MS = 200;
/** Time to read the dice, or to see where a walk ended. */
const PAUSE_MS = 260;
const EFFECT_MS: Record<string, number> = { hop: 120, step: 120, sow: 170, wasted: 450, ladder: 650, snake: 900 };
const SOUNDS: Record<string, Sound> = { step: "step", sow: "step", hop: "step", wasted: "step" };
const LINK_SOUNDS: Record<string, Sound> = { ladder: "rise", snake: "fall" };
/** With more moves waiting than this, the board hurries. */
const BACKLOG = 6;

function duration({ kind, to }: Effect): number {
  return EFFECT_MS[kind] ?? (kind === "capture" && to === undefined ? 120 : SLIDE_MS);
}

/** A victim shares its beat with the piece that lands on it. */
function beatsOf(effects: Effect[]): Effect[][] {
  const beats: Effect[][] = [];
  for (const effect of effects) {
    const last = beats.at(-1);
    const victim = last?.length === 1 ? last[0] : undefined;
    if (victim && hitsVictim(victim) && !hitsVictim(effect) && victim.from === effect.to) last?.push(effect);
    else beats.push([effect]);
  }
  return beats;
}

function soundOf(effects: Effect[]): Sound {
  return effects.some(hitsVictim) ? "capture" : (SOUNDS[effects[0]?.kind ?? ""] ?? "move");
}

/** How many of a move's effects the person's picks have already shown. */
function alreadyShown({ before, effects: { effects } }: Played, shown: Piece[]): number {
  const states = [before.pieces];
  for (const effect of effects) states.push(apply(states.at(-1) ?? [], effect));
  return Math.max(0, states.map(signature).indexOf(signature(shown)));
}

export class Playback {
  frame: Frame;
  /** The last roll, which stays on the board. */
  roll?: { faces: number[]; player: number | null };
  caption?: { text: string; id: Played["id"] };
  busy = false;

  private skipping = false;
  private wake?: () => void;
  private readonly settled = new Set<Played["id"]>();
  private entered?: { trail: View[]; dragged: boolean };
  private shownPicks = 0;

  constructor(
    private props: BoardProps,
    private readonly skin: Skin,
    private readonly redraw: () => void,
  ) {
    this.frame = { view: props.view, pieces: props.view.pieces };
  }

  update(props: BoardProps): void {
    this.props = props;
    for (const id of this.settled) {
      if (!props.queue?.some((move) => move.id === id)) this.settled.delete(id);
    }
    if (!this.busy && (this.waiting().length > 0 || this.frame.view !== props.view)) void this.run();
  }

  /** Tells of the views that the person's picks passed through, before the last of them comes back as a prop. */
  expect(trail: View[], dragged: boolean): void {
    this.entered = { trail, dragged };
  }

  /** Jumps to the newest position. */
  skip(): void {
    this.skipping = this.busy;
    this.wake?.();
  }

  /** Drops the queue and the callbacks, once the board has left the page. */
  stop(): void {
    this.props = { game: this.props.game, view: this.frame.view };
    this.skip();
  }

  private waiting(): Played[] {
    return (this.props.queue ?? []).filter((move) => !this.settled.has(move.id));
  }

  private async run(): Promise<void> {
    this.busy = true;
    for (;;) {
      const [move] = this.waiting();
      if (move) await this.play(move);
      else if (this.frame.view !== this.props.view) await this.follow(this.props.view);
      else break;
    }
    this.busy = false;
    this.skipping = false;
    this.redraw();
  }

  private show(frame: Frame): void {
    this.frame = frame;
    this.redraw();
  }

  private scaled(ms: number): number {
    const { speed = 1 } = this.props;
    const isStill = speed <= 0 || document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches;
    return this.skipping || isStill ? 0 : ms / speed / Math.max(1, this.waiting().length / BACKLOG);
  }

  private async wait(ms: number): Promise<void> {
    if (ms === 0) return;
    await new Promise<void>((resolve) => {
      this.wake = resolve;
      setTimeout(resolve, ms);
    });
  }

  private sound(sound: Sound): void {
    if (!this.skipping) playSound(sound);
  }

  private async play(move: Played): Promise<void> {
    const { before, after, effects } = move;
    const shown = alreadyShown(move, this.frame.pieces);
    this.entered = undefined;
    this.shownPicks = 0;
    this.caption = undefined;
    const pieces = effects.effects.slice(0, shown).reduce(apply, before.pieces);
    this.show({ view: shown > 0 ? this.frame.view : before, pieces, move });
    if (effects.dice.length > 0) await this.tumble(effects.dice, after.dice.length > 0 ? after.mover : before.mover);
    await this.animate(effects.effects.slice(shown));
    const text = this.skin.caption?.(effects.effects, before, after);
    if (text) this.caption = { text, id: move.id };
    if (after.ending !== null) this.sound("win");
    this.show({ view: after, pieces: after.pieces, move });
    this.settled.add(move.id);
    if (this.waiting().length > 0) await this.wait(this.scaled(PAUSE_MS / 2));
    this.frame = { view: after, pieces: after.pieces };
    this.props.onSettled?.(move.id);
  }

  private async tumble(faces: number[], player: number | null): Promise<void> {
    const rollMs = this.scaled(ROLL_MS);
    this.roll = { faces, player };
    this.sound("roll");
    this.show({ ...this.frame, rollMs });
    await this.wait(rollMs);
    this.show({ ...this.frame, rollMs: undefined });
    await this.wait(this.scaled(PAUSE_MS));
  }

  private async animate(effects: Effect[]): Promise<void> {
    const isStill = this.scaled(1) === 0;
    if (isStill && effects.length > 0) this.sound(soundOf(effects));
    for (const together of beatsOf(effects)) {
      const linkSound = LINK_SOUNDS[together[0]?.kind ?? ""];
      if (linkSound) await this.wait(this.scaled(PAUSE_MS));
      if (linkSound && !isStill) this.sound(linkSound);
      await this.beat(together);
      if (!linkSound && !isStill) this.sound(soundOf(together));
    }
  }

  private async beat(effects: Effect[]): Promise<void> {
    // A victim that flies somewhere sets off only once it has been struck.
    const flights = effects.filter(({ to }) => to !== undefined);
    const inTurn = flights.length > 1 && flights.some(hitsVictim);
    const ms = this.scaled(Math.max(...effects.map(duration)) * (inTurn ? 2 : 1));
    this.show({ ...this.frame, beat: { effects, ms } });
    await this.wait(ms);
    this.show({ ...this.frame, pieces: effects.reduce(apply, this.frame.pieces), beat: undefined });
  }

  /** Shows a view that no move of the queue led to: a pick was made or taken back, or this is another position. */
  private async follow(view: View): Promise<void> {
    const picks = this.props.picks?.length ?? 0;
    const entered = picks > 0 ? this.entered : undefined;
    const isUndone = picks < this.shownPicks && view.mover === this.frame.view.mover;
    this.entered = undefined;
    this.shownPicks = picks;
    if (view.move !== null && this.skin.awaitsEffects && !entered?.dragged) {
      this.show({ view, pieces: this.frame.pieces });
      return;
    }
    for (const step of entered?.trail ?? (isUndone ? [view] : [])) {
      const effects = difference(this.frame.pieces, step.pieces, view.mover);
      if (effects.length === 0) continue;
      if (!entered?.dragged) {
        this.frame = { view, pieces: this.frame.pieces };
        await this.beat(effects);
      }
      if (!entered?.dragged || step === entered.trail.at(-1)) this.sound(soundOf(effects));
    }
    this.show({ view, pieces: view.pieces });
  }
}
