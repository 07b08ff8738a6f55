import { Fragment } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { PlyText } from "../desk/PlyText";
import { reveal } from "../desk/scroll";
import type { Judgement } from "../messages";
import { MARKS, NO_DOUBLE } from "../words";
import { lineFrom, type Node, variationsOf } from "./tree";

const GLYPHS = ["", "!", "?", "!!", "??", "!?", "?!"];

interface Props {
  root: Node;
  current: Node;
  judgements: Map<Node, Judgement>;
  onChoose: (node: Node) => void;
}

function Branch({ first, ...props }: Props & { first: Node | undefined }) {
  let number: number | undefined;
  return lineFrom(first).map((node, index) => {
    const { ply, comment } = node;
    const variations = variationsOf(node);
    const mark = props.judgements.get(node)?.mark || node.glyphs.map((glyph) => GLYPHS[glyph] ?? "").join("");
    const isCurrent = node === props.current;
    const matters = isCurrent || mark || comment || variations.length > 0 || index === 0;
    if (!ply || (ply.token === NO_DOUBLE && !matters)) return null;
    const lead = ply.number === number ? "" : `${ply.number}${ply.player === 1 ? "." : "…"}`;
    number = variations.length > 0 ? undefined : ply.number;
    return (
      <Fragment key={index}>
        {node.preface && <span class="comment">{node.preface}</span>}
        <button
          type="button"
          class={`ply ${ply.roll ? "roll" : ""} ${MARKS[mark]?.tone ?? ""}`}
          aria-current={isCurrent || undefined}
          tabIndex={isCurrent || (index === 0 && props.current === node.parent) ? 0 : -1}
          onClick={() => props.onChoose(node)}
        >
          {lead && <span class="number">{lead} </span>}
          <PlyText ply={ply} />
          {mark}
        </button>
        {comment && <span class="comment">{comment}</span>}
        {variations.map((sibling, index) => (
          <div key={index} class="variation">
            <Branch {...props} first={sibling} />
          </div>
        ))}
      </Fragment>
    );
  });
}

export function MoveTree(props: Props) {
  const { root, current } = props;
  const list = useRef<HTMLElement>(null);
  useLayoutEffect(() => reveal(list.current, list.current?.querySelector("[aria-current]")), [current]);
  return (
    <section class="card tree" ref={list} aria-label="Moves">
      {root.comment && <span class="comment">{root.comment}</span>}
      {root.children.length === 0 && <p class="muted small">Move for either side. Every line that you try is kept.</p>}
      <Branch {...props} first={root.children[0]} />
    </section>
  );
}
