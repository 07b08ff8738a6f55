import { useEffect, useState } from "preact/hooks";
import { Board, type BoardProps } from "../board";
import { arrowsOfLine } from "../desk/arrows";
import { Desk } from "../desk/Desk";
import { Facts } from "../desk/Facts";
import { DoubleButton, MainButton } from "../desk/MainButton";
import { MoveField } from "../desk/MoveField";
import { useMaking } from "../desk/making";
import type { Game, Judgement, Line, Table } from "../messages";
import { gameNamed, isHost, peekAtTable, report, server, useConnection } from "../net/server";
import { go } from "../route";
import { useSettings } from "../settings";
import { type Study, shelveRecord } from "../shelf";
import { Invite } from "../ui/Invite";
import { announce } from "../ui/notices";
import { Message, Page } from "../ui/Page";
import { fact } from "../view";
import { moveText, titleOf } from "../words";
import { useAutomaticPlay } from "./automatic";
import { TutorDialog } from "./dialogs";
import { type Followed, useTable } from "./following";
import { MoveList } from "./MoveList";
import { Players } from "./Players";
import { OfferPrompt, Outcome, SeatPrompt, Trouble } from "./prompts";
import { freeSeats, nameOf, ownPlayers } from "./seats";
import { Toolbar } from "./Toolbar";

export function Play({ id }: { id: string }) {
  const { followed, problem, onSettled } = useTable(id);
  const game = gameNamed(followed?.table.game);
  if (problem) return <Message title="This game cannot be shown">{problem}</Message>;
  if (!followed || !game) return null;
  return (
    <Page title={titleOf(game.name)} class="at-desk" tools={<Invite />}>
      <GameDesk game={game} followed={followed} onSettled={onSettled} />
    </Page>
  );
}

function statusOf(table: Table, player: number | null): string {
  const seat = table.seats[(player ?? 0) - 1];
  if (!seat) return "The game is over";
  if (seat.kind !== "person") return `${seat.name} is playing…`;
  const isYours = seat.mine && ownPlayers(table).length === 1;
  const name = nameOf(table, player);
  if (player === table.player && fact(table.view, "Must jump")) return `${isYours ? "You" : name} must jump`;
  return isYours ? "Your turn" : `${name}'s turn`;
}

interface Props {
  game: Game;
  followed: Followed;
  onSettled: BoardProps["onSettled"];
}

function GameDesk({ game, followed, onSettled }: Props) {
  const { table, plies, queue, news } = followed;
  const { state, awaiting } = table;
  const { speed, tutor } = useSettings();
  const isOnline = useConnection().status === "open";
  const [flipped, setFlipped] = useState(false);
  const [hinted, setHinted] = useState<{ state: number; line?: Line }>();
  const [objection, setObjection] = useState<{
    state: number;
    warning: Judgement;
    answer: (isSure: boolean) => void;
  }>();

  async function play(move: string): Promise<void> {
    const { warning } = await server.ask("move", { state, move });
    if (!warning) return;
    const isSure = await new Promise<boolean>((answer) => setObjection({ state, warning, answer }));
    setObjection(undefined);
    if (isSure) await server.ask("move", { state, move, sure: true });
  }
  const peek = peekAtTable(state);
  const making = useMaking({ game: game.name, view: table.view, peek, play });
  useAutomaticPlay(followed, making.picks.length > 0);
  useEffect(() => {
    if (isHost() && table.tutor !== tutor) server.ask("tutor", { on: tutor }).catch(report);
  }, [tutor]);

  async function askForHint(): Promise<void> {
    making.cancel();
    setHinted({ state });
    try {
      const line = await server.ask("hint", { state });
      setHinted({ state, line });
      announce(`Hint: ${moveText(line.text)}`);
    } catch (error) {
      setHinted(undefined);
      report(error);
    }
  }

  async function study(tab: Study["tab"]): Promise<void> {
    const record = await server.ask("record", { table: table.id });
    go("study", shelveRecord(record, tab, table.leg, tab === "lines" ? plies.map(({ token }) => token) : []));
  }

  // What stands beside the board must not give away a move that is still being animated.
  const [showing] = queue;
  const shownView = showing?.before ?? making.view;
  const active = showing ? showing.before.mover : table.outcome ? null : table.player;
  const mayAct = table.my_turn && isOnline;
  const mayMove = mayAct && awaiting === "move";
  const mustRoll = mayAct && awaiting === "roll";
  const onRoll = mustRoll && !table.real_dice ? () => void server.ask("roll", { state }).catch(report) : undefined;
  const hint = hinted?.state === state ? hinted : undefined;
  const hintText = hint && (hint.line ? `Hint: ${moveText(hint.line.text)}` : "Looking for a good move…");

  async function enter(text: string): Promise<boolean> {
    if (text !== "") return making.play(text);
    onRoll?.();
    return true;
  }

  function prompt() {
    if (table.trouble) return <Trouble trouble={table.trouble} />;
    if (table.outcome && !showing) return <Outcome table={table} onReview={() => study("review").catch(report)} />;
    if (freeSeats(table).length > 0) return <SeatPrompt table={table} />;
    if (awaiting === "answer" && mayAct) return <OfferPrompt table={table} />;
    return (
      <>
        <p class={`note ${making.refusal ? "refusal" : hintText ? "hint" : ""}`}>
          {making.refusal ?? hintText ?? showing?.effects.narration ?? news}
        </p>
        {mustRoll && table.real_dice ? (
          <MoveField label={`Type the dice of ${nameOf(table, table.player)}`} isDice onEnter={enter} />
        ) : (
          <MainButton making={mayMove && !showing ? making : undefined} onRoll={showing ? undefined : onRoll}>
            {statusOf(table, active)}
          </MainButton>
        )}
      </>
    );
  }

  const board = (
    <Board
      {...making.boardProps}
      interactive={mayMove || onRoll !== undefined}
      peekEffects={(move) => server.ask("effects", { state, move })}
      onRoll={onRoll}
      bottom={table.seats.findIndex(({ mine }) => mine) + 1 || 1}
      flipped={flipped}
      lastMove={table.last}
      queue={queue}
      onSettled={onSettled}
      arrows={arrowsOfLine(hint?.line, { tone: "hint" })}
      speed={speed}
      label={`${titleOf(game.name)} board`}
    />
  );
  const top = (
    <>
      <Players
        table={table}
        isSettled={!showing}
        view={shownView}
        active={active}
        receivedAt={followed.receivedAt}
        hasChoices={game.has_choices}
      />
      <Facts game={game.name} view={shownView} sharedOnly>
        <DoubleButton making={mayMove && !showing ? making : undefined} />
      </Facts>
      {table.save_problem && (
        <p class="banner small" role="alert">
          {table.save_problem}
        </p>
      )}
    </>
  );
  const actions = (
    <>
      {prompt()}
      <Toolbar
        game={game}
        table={table}
        making={making}
        onHint={() => void askForHint()}
        onFlip={() => setFlipped(!flipped)}
        onAnalyse={() => study("lines").catch(report)}
      />
    </>
  );
  return (
    <Desk game={game.name} view={table.view} top={top} board={board} actions={actions}>
      <MoveList plies={plies} players={table.seats.length} />
      {game.has_choices && ownPlayers(table).length > 0 && <MoveField label="Type a move" onEnter={enter} />}
      {objection?.state === state && <TutorDialog warning={objection.warning} onAnswer={objection.answer} />}
    </Desk>
  );
}
