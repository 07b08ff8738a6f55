// Turns taps and drops on places into picks, the same for mouse, touch and keyboard.

import type { Skin } from "../skins/skin";
import type { View } from "../view";
import { Lookahead, nextPlaces, type Route, routesAfter, routesTo, undoStep } from "./lookahead";
import type { BoardProps } from "./props";
import { endsOf, signature } from "./stacks";

/** The piece whose targets are shown. */
interface Hand {
  from: string;
  /** The picks that take it up. */
  picks: string[];
  /** Empty until the engine has answered. */
  routes: Route[];
}

export class Entry {
  picks: string[] = [];
  view: View;
  hand?: Hand;
  /** The place under a finger, or whose pick awaits the engine. It is drawn as selected at once. */
  pressed?: string;
  /** Routes to one place that differ in what they take. */
  fork?: Route[];
  /** Where each single pick would end. */
  landings = new Map<string, string>();
  /** The lower die is on the left. */
  swapped = false;
  /** A pointer is down, so `pressed` outlasts earlier taps. */
  isHeldDown = false;
  /** How many taps await the engine. */
  pending = 0;

  private ahead: Lookahead;
  private position = "";
  private previewed = "";
  private work: Promise<void> = Promise.resolve();

  constructor(
    private props: BoardProps,
    private readonly skin: Skin,
    private readonly redraw: () => void,
    private readonly onEntered: (trail: View[], dragged: boolean) => void,
  ) {
    this.view = props.view;
    this.ahead = this.newLookahead();
  }

  get isOpen(): boolean {
    const { interactive, peek, onPick, onPlace } = this.props;
    return Boolean(interactive && peek && onPick && !onPlace);
  }

  /** Takes the props of a render. */
  update(props: BoardProps): void {
    const { view, picks = [] } = props;
    if (picks.join() !== this.picks.join()) this.fork = undefined;
    this.props = props;
    this.picks = [...picks];
    this.view = view;
    if (picks.length === 0 && this.ahead.known([]) !== view) this.restart(view);
    this.findRoutes();
    if (this.isOpen && picks.length === 0 && this.skin.previews && this.previewed !== this.position) this.preview();
  }

  /** The view before any pick. */
  get root(): View | undefined {
    return this.ahead.known([]);
  }

  /** The picks that would have the piece on a place in hand, if it can be taken up now. */
  picksToHold(place: string): string[] | undefined {
    const { picks, view } = this;
    if (!this.isOpen) return undefined;
    if (view.selected === null) return view.next.includes(place) ? [...picks, place] : undefined;
    if (view.selected === place) return view.buttons.length > 0 ? undefined : picks;
    return this.viewBeforePickUp()?.next.includes(place) ? [...picks.slice(0, -1), place] : undefined;
  }

  /** The places where the piece in hand can go. */
  targets(): string[] {
    if (this.fork) return this.fork.flatMap(({ stops }) => stops.slice(0, 1));
    const ends = this.hand?.routes.flatMap(({ stops }) => stops.slice(-1)) ?? [];
    return [...new Set(ends)].filter((place) => place !== this.hand?.from);
  }

  /** The places where a tap does something. */
  tappable(): string[] {
    if (!this.isOpen) return [];
    return [...this.targets(), ...nextPlaces(this.view), ...(this.viewBeforePickUp()?.next ?? [])];
  }

  /** Asks ahead for the targets of a piece that is pointed at, so that a press can show them in its first frame. */
  anticipate(place: string): void {
    const picks = this.picksToHold(place);
    // A failure is reported later, if the piece is really picked.
    if (picks) this.ahead.view(picks).catch(() => {});
  }

  press(place: string | undefined): void {
    this.pressed = place;
    this.findRoutes();
    this.redraw();
  }

  /** With `plays`, a checker that is tapped also steps by the left die. */
  tap(place: string, plays: boolean): void {
    if (!this.targets().includes(place) && this.picksToHold(place)) this.pressed = place;
    this.enqueue(async () => {
      const { view, picks } = this;
      const forked = this.fork?.filter(({ stops }) => stops[0] === place) ?? [];
      if (forked.length === 1 && forked[0]) return this.commit(forked[0].picks);
      if (place === view.selected || view.buttons.some(({ id }) => this.skin.pieceButtons?.includes(id))) {
        return this.putBack();
      }
      const source = this.picksInHand();
      if (source && (await this.moveTo(source, place, false))) return;
      const holding = this.picksToHold(place);
      if (!holding) return this.props.onRefusedPick?.(place, picks);
      if (!plays || this.skin.entry !== "steps") return this.commit(holding);
      // The higher die's target is listed first.
      const target = (await this.ahead.view(holding)).next.at(this.swapped ? -1 : 0);
      return this.commit(target === undefined ? holding : [...holding, target]);
    });
  }

  drop(from: string, to: string | undefined): void {
    this.enqueue(async () => {
      const holding = this.picksToHold(from);
      if (!holding || to === undefined) return;
      if (this.skin.entry === "single") {
        if (to === from || to === this.landings.get(from)) await this.commit(holding, to !== from);
      } else if (to === from) {
        await this.commit(holding);
      } else if (!(await this.moveTo(holding, to, true))) {
        this.props.onRefusedPick?.(to, holding);
      }
    });
  }

  pickButton(id: string): void {
    this.enqueue(async () => {
      if (this.view.next.includes(id)) await this.commit([...this.picks, id]);
    });
  }

  /** Takes back the last step where a move is made of steps, and otherwise all the picks. */
  cancel(): void {
    this.enqueue(async () => {
      const isSent = this.view.move !== null && this.skin.entry !== "steps";
      if (this.picks.length === 0 || isSent) return;
      await this.commit(this.skin.entry === "steps" ? undoStep(this.picks, this.view) : []);
    });
  }

  swapDice(): void {
    this.swapped = !this.swapped;
    this.redraw();
  }

  /** Resolves once every tap so far has been dealt with. */
  done(): Promise<void> {
    return this.work;
  }

  private newLookahead(): Lookahead {
    return new Lookahead((picks) => this.props.peek?.(picks) ?? Promise.reject(new Error("the board has no peek")));
  }

  private restart(view: View): void {
    this.ahead = this.newLookahead();
    this.ahead.learn([], view);
    const position = JSON.stringify([signature(view.pieces), view.mover, view.dice, view.next]);
    if (position === this.position) return;
    this.position = position;
    this.hand = undefined;
    this.pressed = undefined;
    this.swapped = false;
    this.landings = new Map();
    this.previewed = "";
  }

  /** The view before the piece in hand was taken up, if it has not moved since. */
  private viewBeforePickUp(): View | undefined {
    const before = this.view.selected === null ? undefined : this.ahead.known(this.picks.slice(0, -1));
    return before?.selected === null ? before : undefined;
  }

  /** The picks that hold the selected piece, or the one that can go on with a chain. */
  private picksInHand(): string[] | undefined {
    if (this.view.selected !== null) return this.picksToHold(this.view.selected);
    if (!this.skin.chains || this.view.players.length > 1) return undefined;
    const [last] = endsOf(this.props.lastMove?.effects ?? []).ends;
    return last === undefined ? undefined : this.picksToHold(last);
  }

  /** Finds the routes of the piece that is pressed or selected. */
  private findRoutes(): void {
    const picks = (this.pressed === undefined ? undefined : this.picksToHold(this.pressed)) ?? this.picksInHand();
    const from = picks?.at(-1);
    if (picks?.join() === this.hand?.picks.join()) return;
    this.hand = undefined;
    if (!picks || from === undefined) return;
    const hand: Hand = { from, picks, routes: [] };
    this.hand = hand;
    this.fetchInBackground(async () => {
      hand.routes = await routesAfter(this.ahead, this.skin.entry, picks);
    });
  }

  private preview(): void {
    const { ahead, landings } = this;
    const { peekEffects } = this.props;
    if (!peekEffects) return;
    this.previewed = this.position;
    for (const place of nextPlaces(this.view)) {
      this.fetchInBackground(async () => {
        const { move } = await ahead.view([place]);
        if (move === null || landings !== this.landings) return;
        const [end] = endsOf((await peekEffects(move)).effects).ends;
        if (end !== undefined) landings.set(place, end);
      });
    }
  }

  /** Fetches something that is only drawn, so that a failure costs no more than a mark. */
  private fetchInBackground(task: () => Promise<void>): void {
    task().then(this.redraw, () => {});
  }

  /** Runs after all earlier input, since a person may tap faster than the engine answers. */
  private enqueue(task: () => Promise<void>): void {
    const { position } = this;
    this.pending += 1;
    this.work = this.work
      .then(() => (this.isOpen && position === this.position ? task() : undefined))
      // The position changed or the connection broke. The parent reports that, and the picks stay as they were.
      .catch(() => {})
      .then(() => {
        this.pending -= 1;
        this.press(this.pending > 0 || this.isHeldDown ? this.pressed : undefined);
      });
    this.press(this.pressed);
  }

  private putBack(): Promise<void> {
    if (this.viewBeforePickUp()) return this.commit(this.picks.slice(0, -1));
    // Half a jump stays on the board until it is cancelled, but a pawn that awaits its promotion goes back.
    return this.view.buttons.length > 0 ? this.commit([]) : Promise.resolve();
  }

  /** Sends the piece that `holding` takes up to a place. False if it cannot go there. */
  private async moveTo(holding: string[], place: string, dragged: boolean): Promise<boolean> {
    const routes = routesTo(await routesAfter(this.ahead, this.skin.entry, holding), place);
    const [only] = routes;
    if (!only) return false;
    await this.commit(routes.length > 1 ? holding : only.picks, dragged);
    if (routes.length > 1) this.fork = routes;
    return true;
  }

  private async commit(picks: string[], dragged = false): Promise<void> {
    const { position } = this;
    const kept = picks.findIndex((pick, index) => pick !== this.picks[index]);
    const passed = kept < 0 ? [picks] : picks.slice(kept).map((_, index) => picks.slice(0, kept + index + 1));
    const trail = await Promise.all(passed.map((prefix) => this.ahead.view(prefix)));
    const view = trail.at(-1);
    if (!view || position !== this.position) return;
    this.picks = picks;
    this.view = view;
    this.fork = undefined;
    this.onEntered(trail, dragged);
    this.props.onPick?.(picks, view);
  }
}
