import { useState } from "preact/hooks";
import { Thumbnail } from "../board";
import type { Game, Rule, Spot } from "../messages";
import { report, server, useAnswer } from "../net/server";
import { go, redirect } from "../route";
import { useSettings } from "../settings";
import { shelvePosition } from "../shelf";
import { Action } from "../ui/buttons";
import { Fold, SelectField, Switch } from "../ui/fields";
import { Page } from "../ui/Page";
import { RulesDialog } from "../ui/RulesDialog";
import { titleOf } from "../words";
import { type Choices, recallChoices, rememberChoices, rotatedTo, seatsFor } from "./choices";
import { RuleField } from "./RuleField";
import { SeatRow } from "./SeatRow";

/** The rules that are shown without unfolding the house rules. */
const UP_FRONT = ["Players", "MatchLength", "Cube"];

const CLOCKS = [
  [null, "No clock"],
  ["60", "1 minute"],
  ["180+2", "3 min + 2 s a move"],
  ["300+3", "5 min + 3 s a move"],
  ["600+5", "10 min + 5 s a move"],
  ["900+10", "15 min + 10 s a move"],
  ["1800+20", "30 min + 20 s a move"],
] as const;

/** With `from`, the game begins at that position and keeps its rules. */
export function Setup({ game, from }: { game: Game; from?: Spot }) {
  const { tutor } = useSettings();
  const [choices, setChoices] = useState(() => recallChoices(game));
  const [hasChosenSeats, setHasChosenSeats] = useState(false);
  const [showsRules, setShowsRules] = useState(false);
  const [isStarting, setIsStarting] = useState(false);
  const change = (change: Partial<Choices>) => setChoices((choices) => ({ ...choices, ...change }));

  const spot = from ?? { game: game.name, options: choices.options };
  const look = useAnswer(() => server.ask("look", { spot }), spot);
  const view = look.value?.view ?? game.view;
  const filled = seatsFor(choices.seats, view.players.length);
  // Whoever asks to play from a position most likely wants the move.
  const givesMoveToPerson = from && !hasChosenSeats && filled[0]?.kind === "person";
  const seats = givesMoveToPerson ? rotatedTo(filled, view.mover ?? 1) : filled;

  function setSeats(seats: Choices["seats"]): void {
    setHasChosenSeats(true);
    change({ seats });
  }

  async function start(): Promise<void> {
    setIsStarting(true);
    try {
      // The tap may have come before the answer that tells the number of players.
      const { players } = (await server.ask("look", { spot })).view;
      const { table } = await server.ask("create", {
        spot,
        seats: seatsFor(look.isFresh ? seats : choices.seats, players.length).map((seat) =>
          seat.kind === "person" ? { ...seat, name: seat.name?.trim() || undefined } : seat,
        ),
        clock: choices.clock,
        real_dice: choices.realDice,
        roll_for_start: choices.rollForStart && !from,
        tutor,
      });
      if (!from) rememberChoices(game, choices);
      redirect("play", table);
    } catch (error) {
      report(error);
      setIsStarting(false);
    }
  }

  const settingOf = (rule: Rule) => choices.options[rule.name] ?? `${rule.default}`;
  const field = (rule: Rule) => (
    <RuleField
      key={rule.name}
      game={game}
      rule={rule}
      value={settingOf(rule)}
      onChange={(value) => change({ options: { ...choices.options, [rule.name]: value } })}
    />
  );
  const rules = from ? [] : game.rules;
  const houseRules = rules.filter(({ name }) => !UP_FRONT.includes(name));
  const changed = houseRules.filter((rule) => settingOf(rule) !== `${rule.default}`).length;
  const extras = [
    choices.clock && CLOCKS.find(([clock]) => clock === choices.clock)?.[1],
    choices.realDice && "real dice",
    choices.rollForStart && "roll to begin",
  ];

  return (
    <Page title={titleOf(game.name)} class="setup">
      <div class="picture">
        <Thumbnail game={game.name} view={view} bottom={seats.findIndex(({ kind }) => kind === "person") + 1 || 1} />
      </div>
      <div class="stack">
        <div class="card stack setup-form">
          <div class="row">
            <h2 class="grow">Who is playing?</h2>
            {seats.length > 1 && (
              <Action icon="flip" label="Swap" class="plain" onClick={() => setSeats(rotatedTo(seats, 2))} />
            )}
          </div>
          <ol class="stack">
            {seats.map((seat, index) => (
              <SeatRow
                key={index}
                game={game}
                view={view}
                player={index + 1}
                seat={seat}
                onChange={(seat) => setSeats(seats.with(index, seat))}
              />
            ))}
          </ol>
          {rules.filter(({ name }) => UP_FRONT.includes(name)).map(field)}
          <div>
            {houseRules.length > 0 && (
              <Fold title="House rules" note={changed > 0 ? `${changed} changed` : "as usual"}>
                {houseRules.map(field)}
              </Fold>
            )}
            <Fold title={game.has_dice ? "Clock and dice" : "Clock"} note={extras.filter(Boolean).join(", ")}>
              <SelectField
                label="Time each"
                value={choices.clock}
                options={CLOCKS}
                onChange={(clock) => change({ clock })}
              />
              {game.has_dice && (
                <Switch
                  label="We roll real dice"
                  value={choices.realDice}
                  onChange={(realDice) => change({ realDice })}
                />
              )}
              {game.has_dice && !from && (
                <Switch
                  label="The highest roll begins"
                  value={choices.rollForStart}
                  onChange={(rollForStart) => change({ rollForStart })}
                />
              )}
            </Fold>
          </div>
        </div>
        <div class="stack setup-go">
          {look.error && (
            <p class="banner" role="alert">
              {look.error}
            </p>
          )}
          <Action
            icon="play"
            label="Play"
            class="primary big"
            disabled={isStarting || look.error !== undefined}
            onClick={() => void start()}
          />
        </div>
        <div class="row even">
          <Action icon="rules" label="How to play" class="plain" onClick={() => setShowsRules(true)} />
          {!from && (
            <Action
              icon="analyse"
              label="Analyse"
              class="plain"
              disabled={look.error !== undefined}
              onClick={() => go("study", shelvePosition(spot))}
            />
          )}
        </div>
      </div>
      {showsRules && <RulesDialog game={game} options={spot.options ?? {}} onClose={() => setShowsRules(false)} />}
    </Page>
  );
}
