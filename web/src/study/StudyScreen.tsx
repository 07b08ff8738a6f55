// Analysis and review, which share a board and a move tree.

import { useState } from "preact/hooks";
import { type Arrow, arrowsOf, Board } from "../board";
import { arrowsOfLine } from "../desk/arrows";
import { Desk } from "../desk/Desk";
import { Facts } from "../desk/Facts";
import { DoubleButton, MainButton } from "../desk/MainButton";
import { MoveField } from "../desk/MoveField";
import { useMaking } from "../desk/making";
import type { Analysis, Game, Judgement, Review } from "../messages";
import { gameNamed, peekAtSpot, report, server } from "../net/server";
import { clamp } from "../numbers";
import { useSettings } from "../settings";
import type { Study } from "../shelf";
import { Select } from "../ui/fields";
import { Message, Page } from "../ui/Page";
import { awaitsRoll } from "../view";
import { capital, counted, MARKS, moveText, titleOf } from "../words";
import { useAnalysis } from "./analysing";
import { EvalBar } from "./EvalBar";
import { Lines } from "./Lines";
import { MoveTree } from "./MoveTree";
import { Reviewing, ReviewPanel } from "./ReviewPanel";
import { StudyTools } from "./StudyTools";
import type { Node } from "./tree";
import { type Shown, useWalk, type Walk } from "./walking";

const MAX_ROLLED_OUT = 8;
const LINE_COUNTS = [1, 3, 5, 8].map((count) => [count, counted(count, "line")] as const);

type Change = (change: Partial<Study>) => void;

export function StudyScreen({ id, study: shelved }: { id: string; study: Study }) {
  const [study, setStudy] = useState(shelved);
  const change: Change = (change) => setStudy((study) => ({ ...study, ...change }));
  return <Leg key={study.leg} id={id} study={study} change={change} />;
}

function Leg({ id, study, change }: { id: string; study: Study; change: Change }) {
  const walk = useWalk(id, study);
  const game = gameNamed(study.record.game);
  if (walk.problem) return <Message title="This game cannot be shown">{walk.problem}</Message>;
  if (!walk.shown || !game) return null;
  return (
    <Page title={study.record.names.join(" – ") || titleOf(game.name)} class="at-desk study">
      <StudyDesk game={game} study={study} change={change} walk={walk} shown={walk.shown} />
    </Page>
  );
}

/** The study's review, unless the main line has been changed since. Moves added after its end do no harm. */
function reviewOf({ review, leg }: Study, mainLine: Node[]): Review | undefined {
  const fits = review?.verdicts.plies.every(({ token }, index) => token === mainLine[index]?.ply?.token);
  return review?.leg === leg && fits ? review.verdicts : undefined;
}

/** The moves to roll out: those that have been tried from a position, and the engine's. */
function candidatesOf(node: Node, analysis: Analysis | undefined): string[] {
  const best = (analysis?.lines ?? []).flatMap(({ plies }) => plies[0]?.token ?? []);
  if (best.length === 0) return [];
  const tried = node.children.flatMap(({ ply }) => ply?.token ?? []);
  return [...new Set([...best.slice(0, 1), ...tried, ...best])].slice(0, MAX_ROLLED_OUT);
}

function effortOf({ games, depth }: Analysis): string {
  return games > 0 ? `${counted(games, "game")} each` : `Depth ${depth}`;
}

interface Props {
  game: Game;
  study: Study;
  change: Change;
  walk: Walk;
  shown: Shown;
}

function StudyDesk({ game, study, change, walk, shown }: Props) {
  const { spot, look } = shown;
  const { view } = look;
  const { speed } = useSettings();
  const [flipped, setFlipped] = useState(false);
  const [isOn, setIsOn] = useState(true);
  const [lines, setLines] = useState(3);
  const [engine, setEngine] = useState<string>();
  const [pointed, setPointed] = useState<number>();
  const tab = walk.mainLine.length > 0 ? study.tab : "lines";
  const review = reviewOf(study, walk.mainLine);
  const judgements = new Map<Node, Judgement>();
  for (const [index, node] of walk.mainLine.entries()) {
    const judgement = review?.plies[index]?.judgement;
    if (judgement) judgements.set(node, judgement);
  }

  const isLive = isOn && view.ending === null && (tab === "lines" || review !== undefined);
  const { analysis, standing, isRollout, goDeeper } = useAnalysis(spot, isLive, tab === "lines" ? lines : 1, engine);
  const peek = peekAtSpot(spot);
  const making = useMaking({ game: game.name, view, peek, play: walk.play });
  const onRoll = awaitsRoll(view) ? () => void walk.play().catch(report) : undefined;
  const judged = judgements.get(shown.node);
  const mistake = judged?.mark ? judged : undefined;

  function arrows(): Arrow[] {
    if (tab === "review") {
      if (!mistake || !look.last) return [];
      return [
        ...arrowsOf(look.last.effects, { tone: "bad", weight: 0.5 }),
        ...arrowsOfLine(mistake.better, { tone: "good" }),
      ];
    }
    const all = analysis?.lines ?? [];
    // Plays of several steps would tangle, so those are drawn one at a time.
    const isOneAtATime = pointed !== undefined || (view.dice.length > 1 && game.has_dice);
    if (isOneAtATime) return arrowsOfLine(all[pointed ?? 0], {});
    return all.slice(0, 3).flatMap((line, rank) => arrowsOfLine(line, { weight: rank === 0 ? 1 : 0.35 / rank }));
  }

  const candidates = candidatesOf(shown.node, analysis);
  const better = mistake?.better ? ` ${mistake.better.text} was better.` : "";
  const verdict = mistake && moveText(`${mistake.text} is ${MARKS[mistake.mark]?.word}.${better}`);
  const mover = view.players[(view.mover ?? 0) - 1]?.name;
  const status = view.ending === null ? `${mover} to ${onRoll ? "roll" : "move"}.` : capital(view.ending);
  const finalStanding = look.scores ? clamp(look.scores[0] ?? 0, 0, 1) : undefined;
  const legs = study.record.legs.map((_, index) => [index, `Game ${index + 1}`] as const);

  const worth = analysis?.lines[0]?.worth ?? judged?.worth;
  const top = (
    <>
      <EvalBar view={view} standing={finalStanding ?? worth?.standing ?? standing} text={worth?.text ?? ""} />
      <Facts game={game.name} view={making.view}>
        <DoubleButton making={making} />
      </Facts>
    </>
  );
  const board = (
    <Board
      {...making.boardProps}
      interactive={view.ending === null}
      peekEffects={async (move) => (await server.ask("step", { spot, move })).last.effects}
      onRoll={onRoll}
      bottom={1}
      flipped={flipped}
      lastMove={look.last?.effects}
      queue={shown.queue}
      onSettled={walk.onSettled}
      arrows={arrows()}
      speed={speed}
      label={`${titleOf(game.name)} board`}
    />
  );
  const hasButton = onRoll || making.confirm || making.buttons.length > 0;
  const actions = (
    <>
      <div class="study-status">
        <p class={`note grow ${making.refusal ? "refusal" : (MARKS[mistake?.mark ?? ""]?.tone ?? "")}`}>
          {making.refusal ?? verdict ?? status}
        </p>
        {hasButton && <MainButton making={making} onRoll={onRoll} />}
      </div>
      <StudyTools walk={walk} shown={shown} onFlip={() => setFlipped(!flipped)} />
    </>
  );
  return (
    <Desk game={game.name} view={view} top={top} board={board} actions={actions}>
      <div class="card stack panel">
        <div class="row even tabs">
          <button type="button" class="plain" aria-pressed={tab === "lines"} onClick={() => change({ tab: "lines" })}>
            Best moves
          </button>
          <button
            type="button"
            class="plain"
            aria-pressed={tab === "review"}
            disabled={walk.mainLine.length === 0}
            onClick={() => change({ tab: "review" })}
          >
            Review
          </button>
          {legs.length > 1 && (
            <Select
              label="Game of the match"
              value={study.leg}
              options={legs}
              onChange={(leg) => change({ record: walk.record(), leg, path: [] })}
            />
          )}
        </div>
        {tab === "review" && review && <ReviewPanel game={game} view={view} walk={walk} review={review} />}
        {tab === "review" && !review && (
          <Reviewing
            key={walk.mainLine.map(({ ply }) => ply?.token).join()}
            walk={walk}
            leg={study.leg}
            onDone={(verdicts) => change({ review: { leg: study.leg, verdicts } })}
          />
        )}
        {tab === "lines" && isOn && (
          <div class="stack thoughts">
            <Lines
              onBuild={() => goDeeper({ build: true })}
              game={game}
              view={view}
              analysis={analysis}
              onPlay={making.play}
              onPoint={setPointed}
            />
          </div>
        )}
        {tab === "lines" && (
          <div class="engine-row small">
            <input
              type="checkbox"
              class="switch"
              aria-label="Engine"
              checked={isOn}
              onChange={(event) => setIsOn(event.currentTarget.checked)}
            />
            <span class="muted grow clip">{isOn ? analysis && effortOf(analysis) : "The engine is off"}</span>
            {analysis?.done && !analysis.exact && !isRollout && (
              <button type="button" class="plain" onClick={() => goDeeper()}>
                Deeper
              </button>
            )}
            {game.has_rollouts && !engine && !isRollout && candidates.length > 0 && (
              <button type="button" class="plain" onClick={() => goDeeper({ rollout: candidates })}>
                Roll out
              </button>
            )}
            {game.engines.length > 0 && (
              <Select
                label="Which engine"
                value={engine}
                options={[[undefined, "Gamehouse"], ...game.engines.map((name) => [name, name] as const)]}
                onChange={setEngine}
              />
            )}
            {game.has_choices && <Select label="Lines" value={lines} options={LINE_COUNTS} onChange={setLines} />}
          </div>
        )}
      </div>
      <MoveTree root={walk.root} current={walk.node} judgements={judgements} onChoose={walk.goTo} />
      <MoveField label={game.has_dice ? "Type a move or a roll" : "Type a move"} onEnter={making.play} />
    </Desk>
  );
}
