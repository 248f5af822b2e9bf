// Draws a scene, for the screen and for a saved picture alike.

import type { Cell } from "../engine/protocol";
import type { Ink } from "../ui/theme";
import { type Box, grown, PITCH } from "./geometry";
import { type Scene, tileAt } from "./scene";
import { drawCursor, drawDoubt, drawMark, drawTile, isRaised, MARK_COLOURS, prepare } from "./shapes";

/** Cells with fewer pixels than this are plain squares, since a vast board has too many to draw in full. */
const LEAST_DETAILED = 8;

/** Draws what lies within `sight`, with `pen` already transformed to the scene's units. */
export function paint(pen: CanvasRenderingContext2D, scene: Scene, ink: Ink, sight: Box, cursor?: Cell): void {
  const { geometry, picture, marks, lit, doubts } = scene;
  const [view, pitch] = [pen.getTransform(), geometry.pitch];
  const detailed = view.a * pitch >= LEAST_DETAILED;
  const near = grown(sight, 2 * pitch);
  const inCell = (index: number, draw: () => void) => {
    const [a, b, c, d, x, y] = geometry.placement(geometry.cell(index));
    if (x < near.left || y < near.top || x > near.left + near.width || y > near.top + near.height) return;
    pen.setTransform(view.a * a, view.a * b, view.a * c, view.a * d, view.a * x + view.e, view.a * y + view.f);
    draw();
  };
  const square = (colour: string) => {
    pen.fillStyle = colour;
    pen.fillRect(-PITCH / 2, -PITCH / 2, PITCH, PITCH);
  };

  prepare(pen);
  if (picture) {
    const { bitmap } = picture;
    // The eye too lays a picture on white.
    pen.fillStyle = "white";
    pen.fillRect(0, 0, bitmap.width, bitmap.height);
    pen.imageSmoothingEnabled = view.a < 3;
    pen.imageSmoothingQuality = "high";
    pen.drawImage(bitmap, 0, 0);
  } else {
    const { left, top, width, height } = grown(geometry.bounds, 5);
    pen.fillStyle = ink.board;
    pen.beginPath();
    pen.roundRect(left, top, width, height, 10);
    pen.fill();
  }
  for (let index = 0; index < geometry.width * geometry.height; index++) {
    const tile = tileAt(scene.rows, geometry.cell(index));
    if (picture && tile !== "~" && tile === tileAt(picture.read, geometry.cell(index))) continue;
    inCell(index, () => {
      pen.globalAlpha = picture && tile === "~" ? 0.6 : 1;
      if (detailed) drawTile(pen, tile, ink);
      else square(isRaised(tile) ? ink.closed : (ink.numbers[Number(tile) - 1] ?? ink.open));
    });
  }
  pen.globalAlpha = 1;
  if (lit?.size) {
    pen.setTransform(view);
    dimAllBut(pen, scene, lit, ink);
  }
  for (const [index, mark] of marks) {
    inCell(index, () => {
      if (detailed) drawMark(pen, mark);
      else square(MARK_COLOURS[mark.kind]);
    });
  }
  for (const index of doubts ?? []) inCell(index, () => drawDoubt(pen));
  if (cursor) inCell(geometry.index(cursor), () => drawCursor(pen));
  pen.setTransform(view);
}

function dimAllBut(
  pen: CanvasRenderingContext2D,
  { geometry, picture }: Scene,
  lit: ReadonlySet<number>,
  ink: Ink,
): void {
  const { left, top, width, height } = grown(geometry.bounds, 5);
  pen.beginPath();
  if (picture) pen.rect(0, 0, picture.bitmap.width, picture.bitmap.height);
  else pen.roundRect(left, top, width, height, 10);
  for (const index of lit) {
    const [first, ...others] = geometry.corners(geometry.cell(index));
    pen.moveTo(...first);
    for (const corner of others) pen.lineTo(...corner);
    pen.closePath();
  }
  pen.fillStyle = picture ? "#10161d80" : ink.shade;
  pen.fill("evenodd");
}

/** The part of a scene worth showing: the board, with as much of its picture as costs the cells little of their size. */
export function focusOf({ geometry, picture }: Scene): Box {
  const board = grown(geometry.bounds, geometry.pitch * (picture ? 0.4 : 0.2));
  if (!picture) return board;
  const { width, height } = picture.bitmap;
  if (width > 1.3 * board.width || height > 1.45 * board.height) return board;
  const [left, top] = [Math.min(0, geometry.bounds.left), Math.min(0, geometry.bounds.top)];
  const right = Math.max(width, geometry.bounds.left + geometry.bounds.width);
  const bottom = Math.max(height, geometry.bounds.top + geometry.bounds.height);
  return { left, top, width: right - left, height: bottom - top };
}
