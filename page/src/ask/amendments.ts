// Ways to change a question.

import { sameCell } from "../board/geometry";
import type { Answer, Cell, Question, Sides } from "../engine/protocol";

export function withTile(question: Question, cell: Cell, tile: string): Question {
  return { ...question, set: [...(question.set ?? []).filter(([other]) => !sameCell(other, cell)), [cell, tile]] };
}

/** Cells are counted after the cut, so a line that comes or goes on the left or top moves the corrections. */
export function withCut(question: Question, answer: Answer, cut: Sides): Question {
  const change = (side: 0 | 1 | 2 | 3) => Number(cut[side]) - Number(answer.cut[side]);
  const [width, height] = [
    (answer.rows[0]?.length ?? 0) + change(0) + change(2),
    answer.rows.length + change(1) + change(3),
  ];
  const moved = (question.set ?? []).map(([[x, y], tile]) => [[x + change(0), y + change(1)], tile] as const);
  const set = moved.filter(([[x, y]]) => x >= 0 && y >= 0 && x < width && y < height);
  const changed = { ...question, cut, set };
  delete changed.exploded;
  return changed;
}

/** A board without a picture, cropped or padded with closed cells at the right and bottom. */
export function resized({ rows, mines }: Pick<Answer, "rows" | "mines">, width: number, height: number): Question {
  const lines = Array.from({ length: height }, (_, y) => (rows[y] ?? "").slice(0, width).padEnd(width, "H"));
  const header = [width, height, mines].filter((part) => part !== null).join("x");
  return { source: { kind: "link", text: [header, ...lines].join("/") } };
}

/** The rows with the corrections that are still being answered, so that drawing never waits. */
export function rowsAhead(rows: readonly string[], shown: Question, pending: Question | undefined): readonly string[] {
  if (pending?.source !== shown.source || pending.cut !== shown.cut) return rows;
  const tiles = rows.map((row) => row.split(""));
  for (const [[x, y], tile] of pending.set ?? []) tiles[y]?.splice(x, 1, tile);
  return tiles.map((row) => row.join(""));
}
