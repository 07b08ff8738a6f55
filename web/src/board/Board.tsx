import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { rectOf } from "../skins/layout";
import { Arrows } from "./Arrows";
import { controlsOf } from "./controls";
import { Dice } from "./Dice";
import { Entry } from "./entry";
import { Flights } from "./Flights";
import { useKeyboard } from "./keyboard";
import { Layer } from "./Layer";
import { Choices, LastMove, Targets } from "./Marks";
import { Pieces, transformOf } from "./Pieces";
import { Playback } from "./playback";
import { usePointer } from "./pointer";
import type { BoardProps } from "./props";
import { Sites } from "./Sites";
import { colourOf, topSprite, useStage, viewBox } from "./scene";
import { shownDice } from "./shown-dice";
import { lift, signature } from "./stacks";
import "./board.css";

const KEYS = "Arrow keys move, Page Down finds the next choice, Enter picks and Escape cancels.";

/** A game's board, which takes moves by mouse, touch and keyboard, and animates them. */
export function Board(props: BoardProps) {
  return <GameBoard key={props.game} {...props} />;
}

function GameBoard(props: BoardProps) {
  const stage = useStage(props.game, props.view, props.bottom, props.flipped);
  const { skin, layout } = stage;
  const [, setVersion] = useState(0);
  const [{ playback, entry }] = useState(() => {
    const redraw = () => setVersion((version) => version + 1);
    const playback = new Playback(props, skin, redraw);
    return { playback, entry: new Entry(props, skin, redraw, (trail, dragged) => playback.expect(trail, dragged)) };
  });
  // The board's own redraws keep the same props, which must not undo picks that the parent has yet to pass back.
  useMemo(() => entry.update(props), [props]);
  useLayoutEffect(() => playback.update(props), [props]);
  useLayoutEffect(() => () => playback.stop(), []);

  const { view, pieces, beat, move, rollMs } = playback.frame;
  const lastMove = move?.effects ?? props.lastMove ?? undefined;
  const dice = shownDice(skin, playback, lastMove, entry.swapped);
  const isCurrent = !move && view === props.view;
  const controls = move ? [] : controlsOf(props, stage, entry, dice);

  function activate(id: string, plays = false): void {
    const control = controls.find((control) => control.id === id);
    if (control) control.act();
    else if (props.onPlace) props.onPlace(id);
    else if (entry.isOpen) entry.tap(id, plays);
  }

  // A tap that only meant to cut an animation short is not refused as a move.
  const skippedAnimation = useRef(false);
  const { drag, hovered, handlers } = usePointer(props, stage, entry, (id) => {
    if (!skippedAnimation.current || props.onPlace || entry.tappable().includes(id))
      activate(id, props.tapPlays ?? true);
    else entry.press(undefined);
  });
  const { cursor, onKeyDown } = useKeyboard(stage, entry, controls, activate);
  const [usesKeys, setUsesKeys] = useState(true);

  /** Pointer events handle places, so a click on one counts only if no pointer made it, as with a screen reader. */
  function onClick(event: MouseEvent): void {
    const { control, place } = (event.target as SVGElement).dataset;
    const id = control ?? (event.detail === 0 ? place : undefined);
    if (id !== undefined) activate(id);
  }

  function onContextMenu(event: MouseEvent): void {
    if (!entry.isOpen) return;
    event.preventDefault();
    if (!entry.isHeldDown) entry.cancel();
  }

  const prefix = `${useId()}-`;
  const lifted = drag && topSprite(stage, pieces, drag.from, view.mover);
  const resting = useMemo(() => beat?.effects.reduce(lift, pieces) ?? pieces, [pieces, beat]);
  const ground = useMemo(() => <skin.Ground layout={layout} />, [stage]);
  const restingPieces = useMemo(
    () => <Pieces stage={stage} view={view} pieces={resting} lifted={lifted} />,
    [stage, signature(resting), lifted?.place],
  );
  const flights = useMemo(
    () => beat && <Flights stage={stage} view={view} pieces={pieces} beat={beat} />,
    [stage, beat],
  );
  const sites = useMemo(
    () => <Sites stage={stage} view={props.view} isOpen={entry.isOpen} prefix={prefix} />,
    [stage, props.view, entry.isOpen],
  );

  const marked = { stage, view, pieces, hovered, entry: entry.isOpen && isCurrent && !beat ? entry : undefined };
  const showsLastMove = lastMove && (move ? view === move.after : entry.picks.length < 2);
  const marks = (
    <>
      {showsLastMove && <LastMove {...marked} move={lastMove} />}
      <Choices {...marked} />
    </>
  );
  const isChoosingPiece = controls.some(({ id }) => id === "cancel");
  const caption = entry.fork ? { text: "Which way?", id: "fork" } : playback.caption;
  const pointing = drag
    ? "grabbing"
    : props.onPlace || (hovered && entry.tappable().includes(hovered))
      ? "pointer"
      : "";

  return (
    <div
      class={`board board-${props.game} marks-${skin.marks}`}
      style={{ aspectRatio: `${layout.outer.w} / ${layout.outer.h}` }}
      role="application"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes the keys itself
      tabIndex={0}
      aria-label={`${props.label ?? "Board"}. ${KEYS}`}
      aria-activedescendant={cursor && prefix + cursor.id}
      aria-busy={playback.busy || entry.pending > 0}
      onPointerDownCapture={() => {
        skippedAnimation.current = move !== undefined;
        playback.skip();
        setUsesKeys(false);
      }}
      onKeyDown={(event) => {
        playback.skip();
        setUsesKeys(true);
        onKeyDown(event);
      }}
      onBlur={() => setUsesKeys(true)}
      onClick={onClick}
      onContextMenu={onContextMenu}
    >
      <Layer stage={stage}>{ground}</Layer>
      {skin.marks === "square" && <Layer stage={stage}>{marks}</Layer>}
      <Layer stage={stage}>{restingPieces}</Layer>
      <Layer stage={stage}>
        {skin.marks !== "square" && marks}
        {skin.Over && <skin.Over layout={layout} view={view} pieces={resting} />}
        {marked.entry && <Targets {...marked} entry={entry} />}
        <Dice stage={stage} view={view} dice={dice} rollMs={rollMs} invites={controls[0]?.invites} />
        {flights}
        {isCurrent && props.arrows && entry.picks.length < 2 && (
          <Arrows stage={stage} view={view} arrows={props.arrows} />
        )}
        {isChoosingPiece && <rect {...rectOf(layout.outer)} fill="#1a120b99" />}
        {controls.map(({ id, art }) => (
          <g key={id}>{art}</g>
        ))}
        {drag && lifted && (
          <g transform={transformOf({ ...drag.at, scale: lifted.scale * 1.15 })}>
            <skin.Piece kind={lifted.kind} colour={colourOf(view, lifted.owner)} variety={lifted.variety} />
          </g>
        )}
        {cursor && usesKeys && (
          <g class="cursor">
            <rect {...rectOf(cursor, 3)} rx="12" />
            <rect {...rectOf(cursor, 3)} rx="12" />
          </g>
        )}
      </Layer>
      <svg
        class={entry.isOpen || props.onPlace ? "live" : ""}
        // A change of cursor restyles every element within, so it is set on this layer, which has few.
        style={{ cursor: pointing }}
        viewBox={viewBox(layout)}
        role="none"
        {...handlers}
      >
        {sites}
        <g class="sites controls">
          {controls.map(({ id, name, ...box }) => (
            // biome-ignore lint/a11y/useSemanticElements: SVG has no button
            <rect key={id} {...rectOf(box)} id={prefix + id} role="button" aria-label={name} data-control={id} />
          ))}
        </g>
      </svg>
      <div class="board-caption" role="status">
        {caption && (
          <span key={caption.id} class={entry.fork ? "" : "passing"}>
            {caption.text}
          </span>
        )}
      </div>
    </div>
  );
}
