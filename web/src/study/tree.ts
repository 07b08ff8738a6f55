// A game's moves as a tree, in which a node's first child continues its line.

import type { GameRecord, Ply, TreePly } from "../messages";

type Leg = GameRecord["legs"][number];

export interface Node {
  /** The root has neither. */
  ply?: Ply;
  parent?: Node;
  children: Node[];
  glyphs: number[];
  comment: string;
  /** The comment before a variation's first move. */
  preface: string;
}

function attach(parent: Node, ply: Ply): Node {
  const { token, text, player, number, roll } = ply;
  const node = {
    ply: { token, text, player, number, roll },
    parent,
    children: [],
    glyphs: [],
    comment: "",
    preface: "",
  };
  parent.children.push(node);
  return node;
}

function graft(start: Node, plies: TreePly[], preface: string): void {
  let parent = start;
  for (const ply of plies) {
    const node = Object.assign(attach(parent, ply), { glyphs: ply.glyphs, comment: ply.comment });
    if (parent === start) node.preface = preface;
    for (const variation of ply.variations) graft(parent, variation.plies, variation.comment);
    parent = node;
  }
}

export function treeOf(leg: Leg | undefined): Node {
  const root: Node = { children: [], glyphs: [], comment: leg?.comment ?? "", preface: "" };
  graft(root, leg?.plies ?? [], "");
  return root;
}

/** A node and all that continue its line. */
export function lineFrom(first: Node | undefined): Node[] {
  const line = [];
  for (let node = first; node; node = node.children[0]) line.push(node);
  return line;
}

/** The variations that could be played in a node's place. Only the first of the siblings lists them. */
export function variationsOf(node: Node): Node[] {
  const [first, ...others] = node.parent?.children ?? [];
  return first === node ? others : [];
}

export function pliesFrom(first: Node | undefined): TreePly[] {
  return lineFrom(first).flatMap((node) => {
    const variations = variationsOf(node).map((sibling) => ({ comment: sibling.preface, plies: pliesFrom(sibling) }));
    return node.ply ? [{ ...node.ply, glyphs: node.glyphs, comment: node.comment, variations }] : [];
  });
}

/** The nodes from the first move to this one. */
function ancestry(last: Node): Node[] {
  const nodes = [];
  for (let node = last; node.parent; node = node.parent) nodes.push(node);
  return nodes.reverse();
}

export function pathTo(node: Node): string[] {
  return ancestry(node).map(({ ply }) => ply?.token ?? "");
}

function childBy(node: Node, token: string): Node | undefined {
  return node.children.find(({ ply }) => ply?.token === token);
}

/** As far along the tokens as the tree goes. */
export function follow(root: Node, path: string[]): Node {
  let node = root;
  for (const token of path) {
    const child = childBy(node, token);
    if (!child) break;
    node = child;
  }
  return node;
}

/** The node of a move, which is added if it is new. */
export function extend(node: Node, ply: Ply): Node {
  return childBy(node, ply.token) ?? attach(node, ply);
}

export function isMainLine(node: Node): boolean {
  return ancestry(node).every((step) => step.parent?.children[0] === step);
}

export function promote(node: Node): void {
  for (const step of ancestry(node)) {
    if (step.parent) step.parent.children = [step, ...step.parent.children.filter((child) => child !== step)];
  }
}

export function remove(node: Node): void {
  if (node.parent) node.parent.children = node.parent.children.filter((child) => child !== node);
}
