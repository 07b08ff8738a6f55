// Stepping through a study, and its menu.

import { useLayoutEffect, useState } from "preact/hooks";
import { canFlip } from "../board";
import { OpenDialog } from "../home/OpenDialog";
import { go } from "../route";
import { playFrom, shelve } from "../shelf";
import { Action, Tool } from "../ui/buttons";
import { Dialog } from "../ui/Dialog";
import { ExportDialog } from "../ui/ExportDialog";
import { isMainLine, lineFrom, type Node, promote, remove } from "./tree";
import type { Shown, Walk } from "./walking";

/** The variation above or below, of the same move. */
function sibling(node: Node, step: number): Node | undefined {
  const siblings = node.parent?.children ?? [];
  return siblings[siblings.indexOf(node) + step];
}

function useArrowKeys({ node, root, goTo }: Walk): void {
  useLayoutEffect(() => {
    const targets: Record<string, Node | undefined> = {
      ArrowLeft: node.parent,
      ArrowRight: node.children[0],
      ArrowUp: sibling(node, -1),
      ArrowDown: sibling(node, 1),
      Home: root,
      End: lineFrom(node).at(-1),
    };
    function onKeyDown(event: KeyboardEvent): void {
      const target = targets[event.key];
      const isTaken = (event.target as Element).closest("input, textarea, select, dialog");
      if (!target || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      goTo(target);
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}

export function StudyTools({ walk, shown, onFlip }: { walk: Walk; shown: Shown; onFlip: () => void }) {
  const [dialog, setDialog] = useState<"more" | "comment" | "export" | "open">();
  const onClose = () => setDialog(undefined);
  const { node, root, goTo } = walk;
  const { spot, look } = shown;
  const [next] = node.children;
  useArrowKeys(walk);

  function edit(change: (node: Node) => void, then: Node): void {
    change(node);
    goTo(then);
    walk.edited();
    onClose();
  }

  function comment(text: string): void {
    node.comment = text;
    walk.edited();
  }
  return (
    <div class="toolbar">
      <Tool icon="first" label="Start" disabled={node === root} onClick={() => goTo(root)} />
      <Tool icon="back" label="Back" disabled={node === root} onClick={() => goTo(node.parent ?? root)} />
      <Tool icon="forward" label="Next" disabled={!next} onClick={() => goTo(next ?? node)} />
      <Tool icon="last" label="End" disabled={!next} onClick={() => goTo(lineFrom(node).at(-1) ?? node)} />
      {canFlip(spot.game) && <Tool icon="flip" label="Flip" onClick={onFlip} />}
      <Tool icon="more" label="More" onClick={() => setDialog("more")} />

      {dialog === "more" && (
        <Dialog title="This position" onClose={onClose}>
          <div class="stack menu">
            {look.view.ending === null && <Action icon="play" label="Play from here" onClick={() => playFrom(spot)} />}
            {look.piece_kinds.length > 0 && (
              <Action icon="edit" label="Edit the position" onClick={() => go("edit", shelve("spot", spot))} />
            )}
            <Action icon="rules" label="Write a comment" onClick={() => setDialog("comment")} />
            {!isMainLine(node) && (
              <Action icon="flip" label="Make this the main line" onClick={() => edit(promote, node)} />
            )}
            {node.parent && (
              <Action
                icon="trash"
                label="Delete this move and what follows"
                onClick={() => edit(remove, node.parent ?? root)}
              />
            )}
            <Action icon="open" label="Open a game or position" onClick={() => setDialog("open")} />
            <Action icon="download" label="Export" onClick={() => setDialog("export")} />
          </div>
        </Dialog>
      )}
      {dialog === "comment" && (
        <Dialog title={node.ply ? `Comment on ${node.ply.text}` : "Comment on the game"} onClose={onClose}>
          <textarea
            rows={4}
            aria-label="Comment"
            autofocus
            value={node.comment}
            onInput={(event) => comment(event.currentTarget.value)}
          />
          <button type="button" class="primary" onClick={onClose}>
            Done
          </button>
        </Dialog>
      )}
      {dialog === "open" && <OpenDialog game={spot.game} onClose={onClose} />}
      {dialog === "export" && (
        <ExportDialog game={spot.game} record={walk.record} position={look.position} onClose={onClose} />
      )}
    </div>
  );
}
