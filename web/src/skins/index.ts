import { plain } from "./plain";
import type { Skin } from "./skin";
import "./skins.css";

const SKINS = new Map<string, Skin>([]);

export function skinOf(game: string): Skin {
  return SKINS.get(game) ?? plain;
}
