// The board as a screen reader meets it: see-through elements that lie over the drawn cells.

import type { Cell } from "../engine/protocol";
import { describe, type Scene } from "./scene";

/** Of a larger board, only the cells near the cursor are in the document. */
const MOST_PER_SIDE = 40;

export function cellId([x, y]: Cell): string {
  return `cell-${x}-${y}`;
}

/** The first of the columns or rows that are in the document. It moves in strides, to spare rebuilding them. */
export function firstListed(cursor: number, length: number): number {
  return Math.max(0, Math.min(length - MOST_PER_SIDE, Math.round(cursor / 10) * 10 - MOST_PER_SIDE / 2));
}

export function Cells({ scene, first }: { scene: Scene; first: Cell }) {
  const { geometry } = scene;
  const listed = (first: number, length: number) =>
    Array.from({ length: Math.min(length, MOST_PER_SIDE) }, (_, offset) => first + offset);
  return (
    <>
      {listed(first[1], geometry.height).map((y) => (
        <div key={y} role="row" aria-rowindex={y + 1}>
          {listed(first[0], geometry.width).map((x) => {
            const { left, top, width, height } = geometry.box([x, y]);
            return (
              <div
                key={x}
                id={cellId([x, y])}
                role="gridcell"
                aria-colindex={x + 1}
                aria-label={describe(scene, [x, y])}
                data-index={geometry.index([x, y])}
                style={`left:${left}px;top:${top}px;width:${width}px;height:${height}px`}
              />
            );
          })}
        </div>
      ))}
    </>
  );
}
