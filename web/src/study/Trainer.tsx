// Finding the move: in puzzles, and where a mistake was made.

import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { arrowsOf, Board } from "../board";
import { Desk } from "../desk/Desk";
import { Facts } from "../desk/Facts";
import { DoubleButton, MainButton } from "../desk/MainButton";
import { MoveField } from "../desk/MoveField";
import { useMaking } from "../desk/making";
import type { Look, Played } from "../messages";
import { peekAtSpot, report, server, useAnswer } from "../net/server";
import { useSettings } from "../settings";
import type { Task } from "../shelf";
import { playSound } from "../sound";
import { Action, Tool } from "../ui/buttons";
import { announce } from "../ui/notices";
import { Message, Page } from "../ui/Page";
import { MARKS, moveText } from "../words";

export function Trainer({ tasks }: { tasks: Task[] }) {
  const [index, setIndex] = useState(0);
  const [solved, setSolved] = useState<ReadonlySet<number>>(new Set());
  const task = tasks[index];
  if (!task) return <Message title="That was the last one">{`You solved ${solved.size} of ${tasks.length}.`}</Message>;
  const tools = (
    <>
      <Tool icon="back" label="Previous" disabled={index === 0} onClick={() => setIndex(index - 1)} />
      <Tool icon="forward" label="Skip" onClick={() => setIndex(index + 1)} />
      {task.mistake && <Tool icon="graph" label="Review" onClick={() => history.back()} />}
    </>
  );
  return (
    <Page title={`${task.mistake ? "Mistake" : "Puzzle"} ${index + 1} of ${tasks.length}`} class="at-desk">
      <Loader
        key={index}
        task={task}
        tools={tools}
        onSolved={() => setSolved(new Set(solved).add(index))}
        onNext={() => setIndex(index + 1)}
      />
    </Page>
  );
}

interface Props {
  task: Task;
  tools: ComponentChildren;
  onSolved: () => void;
  onNext: () => void;
}

function Loader(props: Props) {
  const { value: look, error } = useAnswer(() => server.ask("look", { spot: props.task.spot }), null);
  if (error) return <p class="banner">{error}</p>;
  return look ? <TaskDesk {...props} look={look} /> : null;
}

/** The token of the known answer, if there is one. */
function answerOf({ best, mistake }: Task): string | undefined {
  return best[0] ?? mistake?.better?.plies[0]?.token;
}

/** Why a move does not solve a task, or nothing if it does. */
async function objection(task: Task, { token, text }: Played): Promise<string | undefined> {
  if (task.best.includes(token) || token === answerOf(task)) return undefined;
  if (task.best.length > 0) return `${text} is not it.`;
  if (token === task.mistake?.token) return `${text} is what was played.`;
  const { mark } = await server.ask("judge", { spot: task.spot, move: token });
  return mark ? `${text} is ${MARKS[mark]?.word}.` : undefined;
}

function TaskDesk({ task, look, tools, onSolved, onNext }: Props & { look: Look }) {
  const { spot } = task;
  const { speed } = useSettings();
  const [found, setFound] = useState<Look & { last: Played }>();
  const [revealed, setRevealed] = useState<Played>();

  async function play(move: string): Promise<void> {
    const after = await server.ask("step", { spot, move });
    const why = await objection(task, after.last);
    if (why) throw new Error(`${moveText(why)} Try another move.`);
    setFound(after);
    playSound("win");
    announce(`Yes! ${after.last.text} is a good move.`);
    if (!revealed) onSolved();
  }
  const peek = peekAtSpot(spot);
  const making = useMaking({ game: spot.game, view: found?.view ?? look.view, peek, play });

  const answer = answerOf(task);
  async function reveal(): Promise<void> {
    const { last } = await server.ask("step", { spot, move: answer });
    making.cancel();
    setRevealed(last);
    announce(`The answer is ${last.text}.`);
  }

  const praise = found && `Yes! ${moveText(found.last.text)} is a good move.`;
  const top = (
    <>
      {task.title && <p class="card task">{task.title}</p>}
      <Facts game={spot.game} view={making.view}>
        <DoubleButton making={found ? undefined : making} />
      </Facts>
    </>
  );
  const board = (
    <Board
      {...making.boardProps}
      interactive={!found}
      bottom={look.view.mover ?? 1}
      lastMove={(found ?? look).last?.effects}
      arrows={revealed && !found ? arrowsOf(revealed.effects, { tone: "good" }) : []}
      speed={speed}
    />
  );
  const actions = (
    <>
      <p class={`note ${making.refusal ? "refusal" : "hint"}`}>
        {making.refusal ?? praise ?? (revealed && `The answer is ${moveText(revealed.text)}.`)}
      </p>
      {found ? (
        <Action icon="forward" label="Next" class="primary big" onClick={onNext} />
      ) : (
        <MainButton making={making}>Find a move for {look.view.players[(look.view.mover ?? 1) - 1]?.name}</MainButton>
      )}
      <div class="toolbar">
        <Tool icon="hint" label="Answer" disabled={!answer || !!found} onClick={() => reveal().catch(report)} />
        {tools}
      </div>
    </>
  );
  return (
    <Desk game={spot.game} view={look.view} top={top} board={board} actions={actions}>
      {!found && <MoveField label="Type a move" onEnter={making.play} />}
    </Desk>
  );
}
