import { useLayoutEffect, useRef } from "preact/hooks";
import { type Ink, useInk } from "../ui/theme";
import { PITCH } from "./geometry";
import type { Mark } from "./scene";
import { drawDoubt, drawMark, drawTile, prepare } from "./shapes";

interface Props {
  width: number;
  height: number;
  /** All that `draw` depends on. */
  inputs: readonly unknown[];
  draw: (pen: CanvasRenderingContext2D, ink: Ink) => void;
}

/** A canvas as sharp as the screen, drawn in CSS pixels. */
export function Canvas({ width, height, inputs, draw }: Props) {
  const [ref, ink] = [useRef<HTMLCanvasElement>(null), useInk()];
  useLayoutEffect(() => {
    const pen = ref.current?.getContext("2d");
    if (!pen) return;
    pen.canvas.width = Math.round(width * devicePixelRatio);
    pen.canvas.height = Math.round(height * devicePixelRatio);
    pen.scale(devicePixelRatio, devicePixelRatio);
    draw(pen, ink);
  }, [width, height, ink, devicePixelRatio, ...inputs]);
  return <canvas ref={ref} aria-hidden="true" style={{ width: `${width}px`, height: `${height}px` }} />;
}

/** One tile or mark, for a button or a legend. */
export function Swatch({ size, tile, mark }: { size: number; tile?: string; mark?: Mark | "doubt" }) {
  const draw: Props["draw"] = (pen, ink) => {
    const scale = size / (PITCH + (mark ? 4 : 0));
    pen.transform(scale, 0, 0, scale, size / 2, size / 2);
    prepare(pen);
    if (tile) drawTile(pen, tile, ink);
    if (mark === "doubt") drawDoubt(pen);
    else if (mark) drawMark(pen, mark);
  };
  return <Canvas width={size} height={size} inputs={[tile, JSON.stringify(mark)]} draw={draw} />;
}
