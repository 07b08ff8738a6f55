// A study's tree and the place in it, kept on the shelf as they change.

import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Played } from "../board";
import type { GameRecord, Look, Spot } from "../messages";
import { reportTo, server, useConnection } from "../net/server";
import { type Study, shelve } from "../shelf";
import { announce } from "../ui/notices";
import { extend, follow, lineFrom, type Node, pathTo, pliesFrom, treeOf } from "./tree";

/** What the board shows. It trails the chosen node until the server has answered. */
export interface Shown {
  node: Node;
  spot: Spot;
  look: Look;
  queue: Played[];
}

function tokensOf(plies: { token: string }[]): string {
  return plies.map(({ token }) => token).join(" ");
}

/** The record with one leg replaced by the tree. The leg loses its result if the main line has changed. */
function withTree(record: GameRecord, index: number, root: Node): GameRecord {
  const old = record.legs[index];
  const plies = pliesFrom(root.children[0]);
  const scores = old && tokensOf(old.plies) === tokensOf(plies) ? old.scores : null;
  const leg = { start: old?.start ?? null, comment: root.comment, plies, scores };
  return { ...record, legs: record.legs.map((other, at) => (at === index ? leg : other)) };
}

let animations = 0;

/** It reads the leg only once, so give the component a new `key` to show another. */
export function useWalk(id: string, study: Study) {
  const { epoch } = useConnection();
  const [{ record, leg, root }] = useState(() => ({ ...study, root: treeOf(study.record.legs[study.leg]) }));
  const [node, goTo] = useState(() => follow(root, study.path));
  const [edits, setEdits] = useState(0);
  const [shown, setShown] = useState<Shown>();
  const [problem, setProblem] = useState<string>();
  const looked = useRef<Node | undefined>(undefined);

  const spotOf = (node: Node): Spot => {
    return { game: record.game, options: record.options, start: record.legs[leg]?.start, moves: pathTo(node) };
  };

  function show(node: Node, look: Look): void {
    looked.current = node;
    if (look.last) announce(look.last.effects.narration);
    setShown((old) => {
      const { last } = look;
      const isNext = old && last && old.node === node.parent;
      const queue = isNext
        ? [{ id: ++animations, before: old.look.view, effects: last.effects, after: look.view }]
        : [];
      return { node, spot: spotOf(node), look, queue };
    });
  }

  useLayoutEffect(() => {
    if (looked.current === node) return;
    let isWanted = true;
    setProblem(undefined);
    server.ask("look", { spot: spotOf(node) }).then((look) => isWanted && show(node, look), reportTo(setProblem));
    return () => {
      isWanted = false;
    };
  }, [node, epoch]);

  const current = () => withTree(record, leg, root);
  useEffect(() => {
    shelve("study", { ...study, record: current(), path: pathTo(node) }, id);
  }, [node, edits, study]);

  /** Call it after changing the tree. */
  const edited = () => setEdits((edits) => edits + 1);

  /** Without a move it rolls. */
  async function play(move?: string): Promise<void> {
    const from = shown?.node ?? node;
    const look = await server.ask("step", { spot: spotOf(from), move });
    const reached = extend(from, look.last);
    show(reached, look);
    goTo(reached);
    edited();
  }

  function onSettled(id: Played["id"]): void {
    setShown((old) => old && { ...old, queue: old.queue.filter((played) => played.id !== id) });
  }

  const mainLine = lineFrom(root.children[0]);
  return { root, mainLine, node, goTo, shown, onSettled, problem, spotOf, play, edited, record: current };
}

export type Walk = ReturnType<typeof useWalk>;
