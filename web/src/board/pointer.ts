// Tells taps from drags, for a mouse, a finger or a pen.

import { useRef, useState } from "preact/hooks";
import { distance, type Point } from "../skins/layout";
import { siteAt } from "./aim";
import type { Entry } from "./entry";
import type { BoardProps } from "./props";
import type { Stage } from "./scene";

/** In CSS pixels: how far a press moves before it is a drag, and how wide a small target counts as. */
const DRAG_THRESHOLD = 6;
const TAP_REACH = 44;
const DROP_REACH = 56;

interface Drag {
  from: string;
  at: Point;
}

interface Press {
  pointer: number;
  start: Point;
  place: string;
  canDrag: boolean;
  isDrag: boolean;
}

type BoardEvent = PointerEvent & { currentTarget: SVGSVGElement };

/** The event's point in drawing units, and how many of those a pixel is. */
function locate(event: BoardEvent): { point: Point; pixel: number } {
  const inverse = event.currentTarget.getScreenCTM()?.inverse();
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(inverse);
  return { point: { x, y }, pixel: inverse?.a ?? 1 };
}

export function usePointer(props: BoardProps, { skin, layout }: Stage, entry: Entry, tap: (place: string) => void) {
  const press = useRef<Press | undefined>(undefined);
  const [drag, setDrag] = useState<Drag>();
  const [hovered, setHovered] = useState<string>();

  function tapped(event: BoardEvent): string | undefined {
    const { point, pixel } = locate(event);
    return siteAt(layout.places, point, entry.tappable(), TAP_REACH * pixel)?.id;
  }

  function droppedOn(event: BoardEvent, from: string): string | undefined {
    const { point, pixel } = locate(event);
    if (siteAt(layout.places, point)?.id === from) return from;
    const landing = entry.landings.get(from);
    return siteAt(layout.places, point, landing ? [landing] : entry.targets(), DROP_REACH * pixel)?.id;
  }

  function canDrag(place: string): boolean {
    if (props.onPlace) return Boolean(props.onCarry) && props.view.pieces.some((piece) => piece.place === place);
    return (skin.entry !== "single" || skin.previews === "always") && entry.picksToHold(place) !== undefined;
  }

  function release(event: BoardEvent): Press | undefined {
    const ended = press.current;
    if (ended?.pointer !== event.pointerId) return undefined;
    press.current = undefined;
    entry.isHeldDown = false;
    setHovered(undefined);
    return ended;
  }

  function hover(place: string | undefined): void {
    if (place !== undefined && place !== hovered) entry.anticipate(place);
    setHovered(place);
  }

  function abandon(): void {
    setDrag(undefined);
    entry.press(undefined);
  }

  const handlers = {
    onPointerDown(event: BoardEvent) {
      if (event.button !== 0 || !event.isPrimary || (!entry.isOpen && !props.onPlace)) return;
      const place = tapped(event);
      if (place === undefined || (event.target as Element).closest("[data-control]")) return;
      event.currentTarget.setPointerCapture(event.pointerId);
      const start = locate(event).point;
      press.current = { pointer: event.pointerId, start, place, canDrag: canDrag(place), isDrag: false };
      entry.isHeldDown = true;
      if (!entry.targets().includes(place) && entry.picksToHold(place)) entry.press(place);
    },

    onPointerMove(event: BoardEvent) {
      const held = press.current;
      if (!held) return hover(event.pointerType === "mouse" ? tapped(event) : undefined);
      const { point, pixel } = locate(event);
      if (held.pointer !== event.pointerId || !held.canDrag) return;
      if (!held.isDrag && distance(point, held.start) < DRAG_THRESHOLD * pixel) return;
      if (!held.isDrag) entry.press(held.place);
      held.isDrag = true;
      setDrag({ from: held.place, at: point });
      setHovered(droppedOn(event, held.place));
    },

    onPointerUp(event: BoardEvent) {
      const ended = release(event);
      if (!ended) return;
      const { place, isDrag } = ended;
      const to = isDrag ? droppedOn(event, place) : tapped(event);
      // A piece that only wobbled was tapped. Sliding off a place takes the tap back, but whoever tugs at a piece
      // that cannot move is told why.
      if (to === place || (!props.onPlace && !isDrag && !entry.tappable().includes(place))) {
        setDrag(undefined);
        tap(place);
      } else if (isDrag && !props.onPlace) {
        entry.drop(place, to);
        // The piece stays under the finger until the engine has answered, so that it does not flash back.
        void entry.done().then(() => press.current?.isDrag || setDrag(undefined));
      } else {
        if (isDrag) props.onCarry?.(place, to ?? null);
        abandon();
      }
    },

    onPointerCancel(event: BoardEvent) {
      if (release(event)) abandon();
    },

    onPointerLeave: () => setHovered(undefined),
  };
  return { drag, hovered, handlers };
}
