// Keeps the engine analysing the position on the board, for as long as somebody is looking.

import { useLayoutEffect, useState } from "preact/hooks";
import type { Analysis, Spot } from "../messages";
import { server, useConnection } from "../net/server";
import { isHarmless } from "../net/transport";
import { messageOf } from "../ui/notices";

/** Somebody who is stepping through a game needs no search of each position passed. */
const SETTLE_MS = 120;
const DEEPER_SECONDS = 300;
const NOTHING_FOUND = { depth: 0, nodes: 0, games: 0, book: [], lines: [], exact: null, tables: null, done: true };

/** What a deeper analysis may ask for besides time: moves to play out, or building the missing endgame tables. */
type More = { rollout?: string[]; build?: boolean };

function useIsVisible(): boolean {
  const [isVisible, setIsVisible] = useState(!document.hidden);
  useLayoutEffect(() => {
    const follow = () => setIsVisible(!document.hidden);
    document.addEventListener("visibilitychange", follow);
    return () => document.removeEventListener("visibilitychange", follow);
  }, []);
  return isVisible;
}

export function useAnalysis(spot: Spot, isOn: boolean, lines: number, engine: string | undefined) {
  const { epoch } = useConnection();
  const isVisible = useIsVisible();
  const [latest, setLatest] = useState<{ spot: Spot; analysis: Analysis }>();
  const [deepened, setDeepened] = useState<{ spot: Spot; more: More }>();

  // Other lines or another engine are a new question, which a rollout does not answer.
  useLayoutEffect(() => setDeepened((deepened) => (deepened?.more.rollout ? undefined : deepened)), [lines, engine]);

  useLayoutEffect(() => {
    if (!isOn || !isVisible) return;
    let id: number | undefined;
    const stopListening = server.onPush((push) => {
      if (push.type === "lines" && push.id === id) setLatest({ spot, analysis: push });
    });
    const timer = setTimeout(() => {
      const deeper = deepened?.spot === spot && {
        ...(!deepened.more.build && { seconds: DEEPER_SECONDS }),
        ...deepened.more,
      };
      const asked = server.ask("analyse", { spot, lines, engine, ...deeper });
      id = asked.id;
      asked.catch((error) => {
        const analysis = { ...NOTHING_FOUND, error: messageOf(error) };
        if (!isHarmless(error)) setLatest({ spot, analysis });
      });
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      stopListening();
      if (id !== undefined) server.ask("stop", { what: "analysis" }).catch(() => {});
    };
  }, [spot, isOn, isVisible, lines, engine, deepened, epoch]);

  function goDeeper(more: More = {}): void {
    setDeepened({ spot, more });
    setLatest((latest) => latest && { ...latest, analysis: { ...latest.analysis, done: false } });
  }

  return {
    analysis: isOn && latest?.spot === spot ? latest.analysis : undefined,
    /** It outlasts its position, so that the bar does not jump to the middle after each move. */
    standing: isOn ? latest?.analysis.lines[0]?.worth.standing : undefined,
    isRollout: deepened?.spot === spot && deepened.more.rollout !== undefined,
    goDeeper,
  };
}
