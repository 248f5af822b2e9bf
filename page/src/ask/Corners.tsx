// The screen on which the board's corners are dragged into place.

import { useEffect, useRef, useState } from "preact/hooks";
import { useCamera } from "../board/camera";
import { Canvas } from "../board/Canvas";
import { grown } from "../board/geometry";
import { placeIn, useGestures } from "../board/gestures";
import { Toolbar } from "../board/Stage";
import type { Frame, Point, Problem } from "../engine/protocol";
import { Button } from "../ui/Button";
import { NumberField } from "../ui/NumberField";

const CORNER_NAMES = ["Top left", "Top right", "Bottom right", "Bottom left"];
const NUDGES: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

interface Props {
  bitmap: ImageBitmap;
  /** Where the board was found, if it was. */
  frame: Frame | undefined;
  onRead: (frame: Frame) => Promise<Problem | undefined>;
  onCancel: () => void;
}

export function Corners({ bitmap, frame, onRead, onCancel }: Props) {
  const { width, height } = bitmap;
  const inPicture = ([x, y]: Point): Point => [Math.max(0, Math.min(x, width)), Math.max(0, Math.min(y, height))];
  const [corners, setCorners] = useState(
    () =>
      frame?.corners.map(inPicture) ??
      (
        [
          [0.2, 0.2],
          [0.8, 0.2],
          [0.8, 0.8],
          [0.2, 0.8],
        ] as const
      ).map(([x, y]): Point => [x * width, y * height]),
  );
  const [[columns, rows], setSize] = useState(frame?.size?.map(String) ?? []);
  const [problem, setProblem] = useState<string>();
  const view = useRef<HTMLDivElement>(null);
  // Where the handle was gripped, so that it does not jump under the finger.
  const grip = useRef<Point>();
  const focus = grown({ left: 0, top: 0, width, height }, 0.05 * Math.max(width, height));
  const camera = useCamera(view, focus, 3, 8);
  const gestures = useGestures(camera, {});
  const { scale, x, y } = camera;
  const onScreen = (point: Point): Point => [point[0] * scale + x, point[1] * scale + y];
  useEffect(() => view.current?.querySelector("button")?.focus({ preventScroll: true }), []);

  const put = (corner: number, at: Point) => {
    setCorners((all) => all.map((old, index) => (index === corner ? inPicture(camera.toScene(at)) : old)));
  };
  const read = async () => {
    if (!columns !== !rows) setProblem("Give both the columns and the rows, or neither.");
    else setProblem((await onRead(columns ? { corners, size: [Number(columns), Number(rows)] } : { corners }))?.text);
  };
  const draw = (pen: CanvasRenderingContext2D) => {
    const outline = new Path2D(`M${corners.map(onScreen).join("L")}z`);
    const outside = new Path2D(outline);
    outside.rect(x, y, width * scale, height * scale);
    pen.drawImage(bitmap, x, y, width * scale, height * scale);
    pen.fillStyle = "#10161d70";
    pen.fill(outside, "evenodd");
    for (const [colour, line] of [
      ["#10161d", 4],
      ["#ffc53d", 2],
    ] as const) {
      pen.strokeStyle = colour;
      pen.lineWidth = line;
      pen.stroke(outline);
    }
  };

  return (
    <div class="workspace">
      <section class="stage" aria-label="Picture" style={{ "--aspect": focus.height / focus.width }}>
        <div class="view" ref={view}>
          <div class="surface" {...gestures}>
            <Canvas width={camera.width} height={camera.height} inputs={[corners, scale, x, y]} draw={draw} />
          </div>
          {corners.map(onScreen).map(([left, top], corner) => (
            <button
              key={corner}
              type="button"
              class="handle"
              aria-label={`${CORNER_NAMES[corner] ?? ""} corner, at ${corners[corner]?.map(Math.round).join(", ") ?? ""}. Arrows move it.`}
              style={{ left, top }}
              onPointerDown={(event) => {
                event.currentTarget.setPointerCapture(event.pointerId);
                const at = placeIn(view.current ?? event.currentTarget, event);
                grip.current = [at[0] - left, at[1] - top];
              }}
              onPointerMove={(event) => {
                const at = placeIn(view.current ?? event.currentTarget, event);
                if (grip.current) put(corner, [at[0] - grip.current[0], at[1] - grip.current[1]]);
              }}
              onLostPointerCapture={() => {
                grip.current = undefined;
              }}
              onKeyDown={(event) => {
                const [nudge, pixels] = [NUDGES[event.key], event.shiftKey ? 20 : 2];
                if (!nudge) return;
                event.preventDefault();
                put(corner, [left + nudge[0] * pixels, top + nudge[1] * pixels]);
              }}
            />
          ))}
        </div>
        <Toolbar camera={camera} />
      </section>
      <div class="panel">
        <section class="verdict">
          <h2>Where is the board?</h2>
          <p>Drag the four rings to the outer corners of the cells. Near is good enough.</p>
        </section>
        <section>
          <div class="row even">
            <NumberField
              label="Columns"
              value={columns ?? ""}
              placeholder="count for me"
              onInput={(text) => setSize([text, rows ?? ""])}
            />
            <NumberField
              label="Rows"
              value={rows ?? ""}
              placeholder="count for me"
              onInput={(text) => setSize([columns ?? "", text])}
            />
          </div>
          {problem && (
            <p class="problem" role="alert">
              {problem}
            </p>
          )}
          <div class="row even">
            <Button onClick={onCancel}>Cancel</Button>
            <Button primary icon="eye" onClick={() => void read()}>
              Read it
            </Button>
          </div>
        </section>
      </div>
    </div>
  );
}
