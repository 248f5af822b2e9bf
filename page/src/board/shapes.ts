// The art of one cell, drawn around the origin in a square of side 32. Each mark differs in shape, not in colour alone.

import type { Ink } from "../ui/theme";
import type { Mark } from "./scene";

type Pen = CanvasRenderingContext2D;

// Marks lie over any picture, so they have both a light and a dark edge and ignore the theme.
const DARK = "#10161d";
const WHITE = "#ffffff";
const DOUBT = "#8f45ff";
export const MARK_COLOURS: Record<Mark["kind"], string> = {
  safe: "#35dc96",
  likelySafe: "#c9f7e1",
  knownSafe: "#35dc96",
  mine: "#d92d20",
  likelyMine: "#ffd9d3",
  knownMine: "#d92d20",
  guess: "#ffc53d",
  clue: "#ffc53d",
  clash: "#d92d20",
  exploded: "#d92d20",
  odds: "#ffffff",
};

const TILE = new Path2D("M-10-15h20q5 0 5 5v20q0 5-5 5h-20q-5 0-5-5v-20q0-5 5-5z");
const TILE_TOP = new Path2D("M-10-15h20q5 0 5 5v17q0 5-5 5h-20q-5 0-5-5v-17q0-5 5-5z");
const DISC = new Path2D("M-13 0a13 13 0 1 0 26 0a13 13 0 1 0-26 0z");
const DIAMOND = new Path2D("M0-14.5L14.5 0L0 14.5L-14.5 0z");
const STAR = new Path2D("M0-14L4.4-5L14.3-3.6L7.1 3.3L8.8 13.1L0 8.5L-8.8 13.1L-7.1 3.3L-14.3-3.6L-4.4-5z");
const TICK = new Path2D("M-6 0.5L-1.8 4.8L6.2-4.5");
const CROSS = new Path2D("M-9-9L9 9M9-9L-9 9");
const BOMB = new Path2D("M-6.5 0a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0z");
const SPIKES = new Path2D("M-10 0H10M0-10V10M-7-7L7 7M7-7L-7 7");
const POLE = new Path2D("M-4-10V7M-8 7H2");
const PENNANT = new Path2D("M-4-11L9-5.5L-4 0z");
const HATCH = new Path2D("M-13-3L-3-13M-13 7L7-13M-9 13L13-9M1 13L13 1");

function fill(pen: Pen, path: Path2D, colour: string): void {
  pen.fillStyle = colour;
  pen.fill(path);
}

function stroke(pen: Pen, path: Path2D, colour: string, width: number, dashes: number[] = []): void {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dashes);
  pen.stroke(path);
}

function write(pen: Pen, text: string, size: number, colour: string): void {
  pen.font = `800 ${size}px ui-rounded, system-ui, sans-serif`;
  pen.fillStyle = colour;
  pen.fillText(text, 0, size * 0.36, 26);
}

function scaled(pen: Pen, scale: number, shift: number, draw: () => void): void {
  pen.save();
  pen.transform(scale, 0, 0, scale, shift, -Math.abs(shift));
  draw();
  pen.restore();
}

function bomb(pen: Pen, colour: string): void {
  stroke(pen, SPIKES, colour, 2.4);
  fill(pen, BOMB, colour);
}

function badge(pen: Pen, text: string, colour: string, textColour: string, side: 1 | -1): void {
  scaled(pen, 0.52, 10 * side, () => {
    stroke(pen, DISC, textColour, 4);
    fill(pen, DISC, colour);
    write(pen, text, 22, textColour);
  });
}

function solid(pen: Pen, path: Path2D, colour: string, edge: string): void {
  stroke(pen, path, edge, 3);
  fill(pen, path, colour);
}

export function prepare(pen: Pen): void {
  pen.lineCap = pen.lineJoin = "round";
  pen.textAlign = "center";
}

export function isRaised(tile: string): boolean {
  return "HF?X".includes(tile);
}

export function drawTile(pen: Pen, tile: string, ink: Ink): void {
  fill(pen, TILE, isRaised(tile) ? ink.closedEdge : ink.open);
  if (isRaised(tile)) fill(pen, TILE_TOP, ink.closed);
  if (tile === "F" || tile === "X") {
    fill(pen, PENNANT, ink.flag);
    stroke(pen, POLE, ink.text, 2.2);
  }
  if (tile === "X") stroke(pen, CROSS, ink.text, 3);
  if (tile === "*") bomb(pen, ink.text);
  if (tile === "~") stroke(pen, HATCH, ink.closedEdge, 1.5);
  if (tile === "?") write(pen, tile, 18, ink.text);
  const colour = ink.numbers[Number(tile) - 1];
  if (colour) write(pen, tile, 20, colour);
}

export function drawMark(pen: Pen, { kind, label, risk }: Mark): void {
  const colour = MARK_COLOURS[kind];
  switch (kind) {
    case "safe":
    case "likelySafe":
      fill(pen, DISC, colour);
      stroke(pen, DISC, DARK, 1.8, kind === "safe" ? [] : [3, 4.4]);
      if (label) write(pen, label, 17, DARK);
      else stroke(pen, TICK, DARK, kind === "safe" ? 3.4 : 2);
      break;
    case "mine":
    case "likelyMine":
      solid(pen, DIAMOND, colour, WHITE);
      if (kind === "likelyMine") stroke(pen, DIAMOND, DARK, 1.8, [3, 4.4]);
      if (label) write(pen, label, 15, WHITE);
      else scaled(pen, 0.72, 0, () => bomb(pen, kind === "mine" ? WHITE : DARK));
      break;
    case "knownSafe":
    case "knownMine":
      scaled(pen, label ? 0.85 : 0.6, 0, () => drawMark(pen, { kind: kind === "knownSafe" ? "safe" : "mine", label }));
      break;
    case "guess":
      solid(pen, STAR, colour, DARK);
      if (label) write(pen, label, 11.5, DARK);
      break;
    case "clue":
    case "clash":
      stroke(pen, TILE, kind === "clue" ? DARK : WHITE, 5);
      stroke(pen, TILE, colour, 3);
      if (kind === "clash") badge(pen, "!", colour, WHITE, -1);
      else if (label) badge(pen, label, colour, DARK, -1);
      break;
    case "exploded":
      solid(pen, TILE, colour, WHITE);
      bomb(pen, WHITE);
      break;
    case "odds":
      scaled(pen, 0.88, 0, () => {
        const heat = Math.min(1, (risk ?? 0) * 1.4);
        if (risk !== undefined) fill(pen, TILE, `hsl(${55 - 47 * heat} 100% ${95 - 22 * heat}%)`);
        else solid(pen, TILE, WHITE, DARK);
        write(pen, label ?? "", 18, DARK);
      });
  }
}

export function drawDoubt(pen: Pen): void {
  stroke(pen, TILE, WHITE, 3.6);
  stroke(pen, TILE, DOUBT, 2.6, [4, 4.5]);
  badge(pen, "?", DOUBT, WHITE, 1);
}

export function drawCursor(pen: Pen): void {
  scaled(pen, 1.14, 0, () => {
    stroke(pen, TILE, WHITE, 5);
    stroke(pen, TILE, "#1660ff", 2.8);
  });
}
