// Where cells lie: in a picture's pixels, or for a board without one in units of PITCH.

import type { Cell, Point } from "../engine/protocol";

export const PITCH = 32;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function boxAround(points: readonly Point[]): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return { left, top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
}

export function grown({ left, top, width, height }: Box, by: number): Box {
  return { left: left - by, top: top - by, width: width + 2 * by, height: height + 2 * by };
}

export function sameCell(a: Cell | null | undefined, b: Cell | null | undefined): boolean {
  return a?.[0] === b?.[0] && a?.[1] === b?.[1];
}

export class Geometry {
  readonly width: number;
  readonly height: number;

  constructor(
    rows: readonly string[],
    private readonly lattice?: readonly Point[],
  ) {
    this.width = rows[0]?.length ?? 0;
    this.height = rows.length;
  }

  index([x, y]: Cell): number {
    return y * this.width + x;
  }

  cell(index: number): Cell {
    return [index % this.width, Math.floor(index / this.width)];
  }

  nearest([x, y]: Cell): Cell {
    return [Math.max(0, Math.min(x, this.width - 1)), Math.max(0, Math.min(y, this.height - 1))];
  }

  /** The corners of a block of cells, clockwise from the top left. */
  corners([x, y]: Cell, width = 1, height = 1): [Point, Point, Point, Point] {
    const at = (x: number, y: number): Point => this.lattice?.[y * (this.width + 1) + x] ?? [x * PITCH, y * PITCH];
    return [at(x, y), at(x + width, y), at(x + width, y + height), at(x, y + height)];
  }

  box(cell: Cell): Box {
    return boxAround(this.corners(cell));
  }

  get bounds(): Box {
    return boxAround(this.corners([0, 0], this.width, this.height));
  }

  get pitch(): number {
    const { width, height } = this.bounds;
    return Math.sqrt((width * height) / (this.width * this.height));
  }

  /** Takes a square of side PITCH around the origin to a cell, which in a photograph is slanted. */
  placement(cell: Cell): [number, number, number, number, number, number] {
    const [a, b, c, d] = this.corners(cell);
    const across = (axis: 0 | 1) => (b[axis] - a[axis] + c[axis] - d[axis]) / (2 * PITCH);
    const down = (axis: 0 | 1) => (d[axis] - a[axis] + c[axis] - b[axis]) / (2 * PITCH);
    const middle = (axis: 0 | 1) => (a[axis] + b[axis] + c[axis] + d[axis]) / 4;
    return [across(0), across(1), down(0), down(1), middle(0), middle(1)];
  }

  cellAt([x, y]: Point): Cell | undefined {
    const isWithin = (from: Point, to: Point) => (to[0] - from[0]) * (y - from[1]) >= (to[1] - from[1]) * (x - from[0]);
    for (let index = 0; index < this.width * this.height; index++) {
      const [a, b, c, d] = this.corners(this.cell(index));
      if (isWithin(a, b) && isWithin(b, c) && isWithin(c, d) && isWithin(d, a)) return this.cell(index);
    }
    return undefined;
  }
}
