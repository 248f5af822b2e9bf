// All that is on a board, for the eye and for a screen reader.

import type { Cell } from "../engine/protocol";
import type { Geometry } from "./geometry";

const MARK_NAMES = {
  safe: "safe",
  mine: "a mine",
  likelySafe: "safe if read right",
  likelyMine: "a mine if read right",
  knownSafe: "safe by an earlier step",
  knownMine: "a mine by an earlier step",
  guess: "the best guess",
  clue: "look here",
  clash: "cannot be right",
  exploded: "the mine that was opened",
  odds: "uncertain",
};

export interface Mark {
  kind: keyof typeof MARK_NAMES;
  /** A letter that a reason uses, or the odds. */
  label?: string | undefined;
  risk?: number;
}

/** What an answer adds to a board. Cells are given by their index. */
export interface Overlay {
  marks: ReadonlyMap<number, Mark>;
  /** If there are any, the other cells are dimmed. */
  lit?: ReadonlySet<number>;
}

export interface Scene extends Overlay {
  geometry: Geometry;
  rows: readonly string[];
  doubts?: ReadonlySet<number>;
  /** With the rows that were read in it: a cell that now differs is drawn over. */
  picture?: { bitmap: ImageBitmap; read: readonly string[] } | undefined;
}

export const NO_OVERLAY: Overlay = { marks: new Map() };

/** The characters of position text. */
export const TILES = "012345678HF?*X~".split("");

const TILE_NAMES: Record<string, string> = {
  "0": "blank",
  H: "closed",
  F: "flag",
  "?": "question mark",
  "*": "shown mine",
  X: "wrong flag",
  "~": "out of sight",
};

export function tileName(tile: string): string {
  return TILE_NAMES[tile] ?? tile;
}

export function markName(kind: Mark["kind"]): string {
  return MARK_NAMES[kind];
}

export function tileAt(rows: readonly string[], [x, y]: Cell): string {
  return rows[y]?.[x] ?? "~";
}

export function cellName([x, y]: Cell): string {
  return `(${x}, ${y})`;
}

export function describe({ geometry, rows, marks, doubts }: Scene, cell: Cell): string {
  const mark = marks.get(geometry.index(cell));
  const label = mark?.label && (mark.risk === undefined ? `letter ${mark.label}` : `${mark.label}% risk`);
  const doubt = doubts?.has(geometry.index(cell)) && "may be misread";
  const parts = [tileName(tileAt(rows, cell)), mark && markName(mark.kind), label, doubt].filter(Boolean);
  return `${cellName(cell)} ${parts.join(", ")}`;
}
