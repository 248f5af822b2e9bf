// The answer as a picture to pass on.

import { focusOf, paint } from "../board/paint";
import type { Scene } from "../board/scene";
import type { Ink } from "../ui/theme";
import type { Caption } from "./lens";

const CELL = 40;
const [LEAST_WIDTH, MOST_SIDE] = [560, 4000];
const PADDING = 28;

interface Line {
  text: string;
  font: string;
  colour: string;
  height: number;
}

function wrapped(pen: CanvasRenderingContext2D, paragraph: Line, width: number): Line[] {
  const lines: string[] = [];
  pen.font = paragraph.font;
  for (const word of paragraph.text.split(" ")) {
    const last = lines.pop();
    if (last === undefined) lines.push(word);
    else if (pen.measureText(`${last} ${word}`).width <= width) lines.push(`${last} ${word}`);
    else lines.push(last, word);
  }
  return lines.map((text) => ({ ...paragraph, text }));
}

export function poster(scene: Scene, caption: Caption, ink: Ink): Promise<Blob> {
  const canvas = document.createElement("canvas");
  const pen = canvas.getContext("2d");
  if (!pen) return Promise.reject(new Error("there is no canvas"));
  const focus = focusOf(scene);
  const scale = Math.min(CELL / scene.geometry.pitch, MOST_SIDE / Math.max(focus.width, focus.height));
  const width = Math.round(Math.max(LEAST_WIDTH, focus.width * scale));
  const serif = getComputedStyle(document.documentElement).getPropertyValue("--serif");
  const lines = [
    { text: caption.headline, font: `700 32px ${serif}`, colour: ink.text, height: 50 },
    ...caption.details.map((text) => ({ text, font: "20px system-ui, sans-serif", colour: ink.text, height: 30 })),
    { text: "MineFinder", font: `700 18px ${serif}`, colour: ink.muted, height: 42 },
  ].flatMap((paragraph) => wrapped(pen, paragraph, width));

  let baseline = PADDING + focus.height * scale;
  canvas.width = width + 2 * PADDING;
  canvas.height = lines.reduce((sum, line) => sum + line.height, baseline + PADDING);
  pen.fillStyle = ink.paper;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  for (const { text, font, colour, height } of lines) {
    pen.font = font;
    pen.fillStyle = colour;
    pen.fillText(text, PADDING, (baseline += height));
  }
  pen.setTransform(scale, 0, 0, scale, (canvas.width - focus.width * scale) / 2, PADDING);
  pen.translate(-focus.left, -focus.top);
  pen.rect(focus.left, focus.top, focus.width, focus.height);
  pen.clip();
  paint(pen, scene, ink, focus);
  return new Promise((resolve, reject) => {
    canvas.toBlob((blob) => {
      if (blob) resolve(blob);
      else reject(new Error("the picture is too large"));
    });
  });
}
