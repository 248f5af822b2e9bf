// A board that can be zoomed, panned, pressed and walked by keyboard.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Cell, Point } from "../engine/protocol";
import { IconButton } from "../ui/Button";
import { type Camera, useCamera } from "./camera";
import { Canvas } from "./Canvas";
import { cellId, Cells, firstListed } from "./Cells";
import { boxAround, grown } from "./geometry";
import { type Press, useGestures } from "./gestures";
import { focusOf, paint } from "./paint";
import type { Scene } from "./scene";

// The size of a cell on screen, in CSS pixels.
const LARGEST_FITTED = 58;
const LARGEST = 90;
const FINGER = 34;
const LEAST_TO_TAP = 19;
const READABLE = 26;

const ZOOM_STEP = 1.5;
const STEPS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -10],
  PageDown: [0, 10],
};

interface Props {
  scene: Scene;
  /** What a screen reader says of the keys. */
  help: string;
  cursor: Cell;
  /** Whether the cursor shows although the keyboard is not in use. */
  showCursor: boolean;
  /** Cells to bring into view, at a readable size, whenever this list changes. */
  spotlight?: readonly Cell[] | undefined;
  /** Whether a press does no harm, so that it need not wait for the cells to be large enough to aim at. */
  isHarmless?: boolean;
  onCursor: (cell: Cell) => void;
  onPress: (cell: Cell, press: Press) => void;
  onStroke?: ((cell: Cell, isStart: boolean) => void) | undefined;
  /** Says whether it used the key. */
  onKey: (key: string, cell: Cell) => boolean;
  /** Shown beside the zoom buttons. */
  tools?: ComponentChildren;
  /** Laid over the board. */
  children?: ComponentChildren;
}

export function Stage({ scene, help, showCursor, spotlight, onCursor, onPress, onStroke, onKey, ...props }: Props) {
  const { geometry } = scene;
  const [view, focus, cursor] = [useRef<HTMLDivElement>(null), focusOf(scene), geometry.nearest(props.cursor)];
  const camera = useCamera(view, focus, LARGEST_FITTED / geometry.pitch, LARGEST / geometry.pitch);
  const [byKeyboard, setByKeyboard] = useState(false);
  const zoomedForSpotlight = useRef(false);
  const lastPointer = useRef(-Infinity);
  const reveal = (cells: readonly Cell[], cellSize: number) => {
    const corners = cells.slice(0, 1000).flatMap((cell) => geometry.corners(geometry.nearest(cell)));
    camera.reveal(grown(boxAround(corners), geometry.pitch), cellSize / geometry.pitch);
  };
  const isTiny = camera.scale * geometry.pitch < LEAST_TO_TAP;
  useEffect(() => {
    if (spotlight?.length) reveal(spotlight, isTiny ? READABLE : 0);
    else if (zoomedForSpotlight.current) camera.move(0);
    zoomedForSpotlight.current =
      Boolean(spotlight?.length) && (isTiny || zoomedForSpotlight.current) && Boolean(props.isHarmless);
  }, [spotlight]);

  useEffect(() => view.current?.focus({ preventScroll: true }), []);

  const cellAt = (point: Point) => geometry.cellAt(camera.toScene(point));
  const gestures = useGestures(camera, {
    press(at, press, byFinger) {
      const cell = cellAt(at);
      lastPointer.current = performance.now();
      setByKeyboard(false);
      if (!cell) return;
      // A finger covers several such cells, and a wrong one can lose the game.
      if (byFinger && isTiny) {
        camera.move(FINGER / (camera.scale * geometry.pitch), at);
        if (!props.isHarmless) return;
      }
      onCursor(cell);
      onPress(cell, press);
    },
    stroke:
      onStroke &&
      ((at, isStart) => {
        const cell = cellAt(at);
        if (cell) onStroke(cell, isStart);
      }),
  });

  // A screen reader may click with no pointer.
  const onClick = ({ target, detail }: MouseEvent) => {
    const index = (target as HTMLElement).dataset.index;
    if (detail > 0 || !index || performance.now() - lastPointer.current < 500) return;
    onCursor(geometry.cell(Number(index)));
    onPress(geometry.cell(Number(index)), "primary");
  };

  const onKeyDown = (event: KeyboardEvent) => {
    const { key } = event;
    const step = STEPS[key];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (step) {
      const next = geometry.nearest([cursor[0] + step[0], cursor[1] + step[1]]);
      onCursor(next);
      reveal([next], 0);
    } else if (key === " " || key === "Enter") onPress(cursor, "primary");
    else if (key === "+" || key === "=") reveal([cursor], camera.scale * geometry.pitch * ZOOM_STEP);
    else if (key === "-") camera.move(1 / ZOOM_STEP);
    else if (!onKey(key, cursor)) return;
    setByKeyboard(true);
    event.preventDefault();
  };

  const first: Cell = [firstListed(cursor[0], geometry.width), firstListed(cursor[1], geometry.height)];
  const cells = useMemo(() => <Cells scene={scene} first={first} />, [scene, ...first]);
  const { scale, x, y, width, height } = camera;
  const shownCursor = showCursor || byKeyboard ? cursor : undefined;
  return (
    <section class="stage" aria-label="Board" style={{ "--aspect": focus.height / focus.width }}>
      <div class="view">
        <div
          ref={view}
          class={byKeyboard ? "surface keyed" : "surface"}
          role="grid"
          tabIndex={0}
          aria-label={`${geometry.width} by ${geometry.height} board. Arrows move. ${help}`}
          aria-colcount={geometry.width}
          aria-rowcount={geometry.height}
          aria-activedescendant={cellId(cursor)}
          onKeyDown={onKeyDown}
          onKeyUp={({ key }) => {
            if (key === "Tab") setByKeyboard(true);
          }}
          onBlur={() => setByKeyboard(false)}
          onClick={onClick}
          {...gestures}
        >
          <Canvas
            width={width}
            height={height}
            inputs={[scene, scale, x, y, shownCursor?.join()]}
            draw={(pen, ink) => {
              pen.transform(scale, 0, 0, scale, x, y);
              paint(pen, scene, ink, boxAround([camera.toScene([0, 0]), camera.toScene([width, height])]), shownCursor);
            }}
          />
          <div class="cells" role="rowgroup" style={{ transform: `matrix(${scale},0,0,${scale},${x},${y})` }}>
            {cells}
          </div>
        </div>
        {props.children}
      </div>
      <Toolbar camera={camera}>{props.tools}</Toolbar>
    </section>
  );
}

export function Toolbar({ camera, children }: { camera: Camera; children?: ComponentChildren }) {
  return (
    <div class="toolbar">
      <div class="tools">{children}</div>
      <IconButton
        icon="minus"
        label="Zoom out"
        disabled={!camera.isZoomed}
        onClick={() => camera.move(1 / ZOOM_STEP)}
      />
      <IconButton icon="plus" label="Zoom in" disabled={!camera.canZoomIn} onClick={() => camera.move(ZOOM_STEP)} />
      <IconButton icon="fit" label="Show the whole board" disabled={!camera.isZoomed} onClick={() => camera.move(0)} />
    </div>
  );
}
