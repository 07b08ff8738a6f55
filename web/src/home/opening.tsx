// Leads from text that the engine has read to the screen that suits it.

import { useLayoutEffect } from "preact/hooks";
import type { GameRecord, Opened } from "../messages";
import { server, useAnswer, welcome } from "../net/server";
import { go, redirect } from "../route";
import { type Study, shelve, shelvePosition, shelveRecord } from "../shelf";
import { complain } from "../ui/notices";
import { Message, Page } from "../ui/Page";
import { capital, counted, scoreText, titleOf } from "../words";

export async function routeOf(opened: Opened, tab: Study["tab"]): Promise<string[]> {
  if (opened.kind === "puzzles") {
    if (opened.warnings.length > 0) complain(opened.warnings.slice(0, 3).join(" "));
    return ["puzzles", shelve("tasks", opened.puzzles)];
  }
  if (opened.kind === "records") {
    const [only, ...others] = opened.records;
    if (only && others.length === 0 && opened.warnings.length === 0) return ["study", shelveRecord(only, tab)];
    return ["records", shelve("records", opened)];
  }
  const { game, options = {}, start = null, moves = [] } = opened.spot;
  if (moves.length === 0) return ["study", shelvePosition(opened.spot)];
  const written = await server.ask("write", { spot: opened.spot });
  const plies = written.plies.map((ply) => ({ ...ply, glyphs: [], comment: "", variations: [] }));
  const record = { game, options, names: [], tags: [], legs: [{ start, comment: "", plies, scores: null }] };
  return ["study", shelveRecord(record, "lines", 0, moves)];
}

/** Opens the FILE of the command line. */
export function FileOpener() {
  const { value, error } = useAnswer(async () => routeOf(await server.ask("file", {}), "review"), null);
  useLayoutEffect(() => value && redirect(...value), [value]);
  return error ? <Message title={`${welcome().file?.name} cannot be opened`}>{error}</Message> : null;
}

/** Where and when a game was played, as far as its tags know. */
function occasionOf({ tags }: GameRecord): string {
  const known = tags.filter(([name, value]) => ["Event", "Date"].includes(name) && !value.startsWith("?"));
  return known.map(([, value]) => value).join(" · ");
}

export function RecordChooser({ records, warnings }: { records: GameRecord[]; warnings: string[] }) {
  return (
    <Page title={counted(records.length, "game")} class="narrow">
      {warnings.map((warning) => (
        <p key={warning} class="banner">
          {capital(warning)}
        </p>
      ))}
      <ul class="card rows">
        {records.map((record, index) => (
          <li key={index}>
            <button type="button" class="plain" onClick={() => go("study", shelveRecord(record, "review"))}>
              <span class="muted count">{index + 1}</span>
              <span class="grow two-lines">
                <span class="clip">{record.names.join(" – ") || titleOf(record.game)}</span>
                <span class="clip muted small">{occasionOf(record)}</span>
              </span>
              {record.legs.length === 1 && record.legs[0]?.scores?.map(scoreText).join(" : ")}
            </button>
          </li>
        ))}
      </ul>
    </Page>
  );
}
