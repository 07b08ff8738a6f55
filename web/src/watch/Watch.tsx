import { useLayoutEffect, useState } from "preact/hooks";
import type { Tournament, Tuning } from "../messages";
import { report, reportTo, server, useAnswer, useConnection } from "../net/server";
import { go } from "../route";
import { shelveRecord } from "../shelf";
import { IconButton } from "../ui/buttons";
import { Page } from "../ui/Page";
import { counted, scoreText, titleOf } from "../words";
import { Sprt, Standings } from "./Standings";
import { TuningScreen } from "./Tuning";

const PAGE = 10;

function Games({ total }: { total: number }) {
  // Without a chosen page the list keeps to the newest games as they come.
  const [chosenEnd, setEnd] = useState<number>();
  const end = Math.min(chosenEnd ?? total, total);
  const from = Math.max(0, end - PAGE);
  const { value } = useAnswer(() => server.ask("tournament-games", { from, count: end - from }), [from, end]);
  const replay = (index: number) =>
    server.ask("tournament-game", { index }).then((record) => go("study", shelveRecord(record, "lines")), report);

  function onSubmit(event: Event & { currentTarget: HTMLFormElement }): void {
    event.preventDefault();
    void replay(Number(new FormData(event.currentTarget).get("game")) - 1);
  }
  return (
    <section class="card stack">
      <div class="row">
        <h2 class="grow clip">{counted(total, "game")}</h2>
        {total > PAGE && (
          <form onSubmit={onSubmit}>
            <input
              name="game"
              type="number"
              min={1}
              max={total}
              required
              class="game-number"
              aria-label="Replay game number"
              placeholder="No."
            />
          </form>
        )}
        <IconButton
          icon="back"
          label="Newer games"
          disabled={end === total}
          onClick={() => setEnd(end + PAGE < total ? end + PAGE : undefined)}
        />
        <IconButton icon="forward" label="Older games" disabled={from === 0} onClick={() => setEnd(from)} />
      </div>
      <ul class="rows">
        {value?.games.toReversed().map(({ index, names, scores }) => (
          <li key={index}>
            <button type="button" class="plain" onClick={() => replay(index)}>
              <span class="muted count">{index + 1}</span>
              <span class="grow clip">{names.join(" – ")}</span>
              {scores.map(scoreText).join(" : ")}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Watch() {
  const { epoch } = useConnection();
  const [tournament, setTournament] = useState<Tournament>();
  const [tuning, setTuning] = useState<Tuning>();
  const [problem, setProblem] = useState<string | null>(null);
  useLayoutEffect(() => {
    const stopListening = server.onPush((push) => {
      if (push.type !== "tournament") return;
      if (push.tournament) setTournament(push.tournament);
      if (push.tuning) setTuning(push.tuning);
      setProblem(push.error);
    });
    server.ask("watch", {}).catch(reportTo(setProblem));
    return () => {
      stopListening();
      server.ask("stop", { what: "tournament" }).catch(() => {});
    };
  }, [epoch]);
  if (tuning) return <TuningScreen tuning={tuning} problem={problem} />;
  return (
    <Page title={tournament ? `${titleOf(tournament.game)} tournament` : "Tournament"} class="watch">
      <div class="stack">
        {problem && <p class="banner">{problem}</p>}
        {tournament && <Standings tournament={tournament} />}
        {tournament?.sprt && <Sprt sprt={tournament.sprt} />}
      </div>
      {tournament && tournament.games > 0 && <Games total={tournament.games} />}
    </Page>
  );
}
