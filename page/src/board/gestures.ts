// Turns a mouse, a pen and fingers into presses, strokes, pans and pinches.

import { useRef } from "preact/hooks";
import type { Point } from "../engine/protocol";
import type { Camera } from "./camera";

const LONG_PRESS_MS = 350;
/** The pixels that a press may wander before it is a drag. */
const SLOP = 9;

/** `secondary` is a right click or a long press; `chord` is the middle button, or both of the others. */
export type Press = "primary" | "secondary" | "chord";

export interface Listener {
  press?(at: Point, press: Press, byFinger: boolean): void;
  /** If there is one, dragging draws, and only two fingers or the wheel pan. */
  stroke?: ((at: Point, isStart: boolean) => void) | undefined;
}

interface Gesture {
  pointers: Map<number, Point>;
  origin: Point;
  /** What letting go will do. */
  pending: Press | "nothing";
  drag: "none" | "pan" | "stroke";
  timer?: number;
}

export function placeIn(element: Element, event: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return [event.clientX - left, event.clientY - top];
}

function distance(a: Point, b: Point): number {
  return Math.hypot(a[0] - b[0], a[1] - b[1]);
}

/** Event handlers for the element that `camera` looks through. */
export function useGestures(camera: Camera, listener: Listener) {
  const gesture = useRef<Gesture>({ pointers: new Map(), origin: [0, 0], pending: "nothing", drag: "none" }).current;
  const place = (event: MouseEvent) => placeIn(event.currentTarget as Element, event);
  const settle = (drag: Gesture["drag"]) => {
    clearTimeout(gesture.timer);
    gesture.pending = "nothing";
    gesture.drag = drag;
  };

  return {
    onPointerDown(event: PointerEvent) {
      const at = place(event);
      if (event.isPrimary) gesture.pointers.clear();
      gesture.pointers.set(event.pointerId, at);
      (event.target as Element).setPointerCapture(event.pointerId);
      settle(gesture.pointers.size > 1 ? "pan" : "none");
      if (gesture.pointers.size > 1) return;
      gesture.origin = at;
      if (event.button === 2 || event.ctrlKey) {
        listener.press?.(at, "secondary", false);
      } else if (event.button === 1) {
        event.preventDefault();
        gesture.pending = "chord";
      } else if (event.button === 0) {
        gesture.pending = "primary";
        if (event.pointerType === "mouse") return;
        gesture.timer = window.setTimeout(() => {
          settle("none");
          listener.press?.(at, "secondary", true);
        }, LONG_PRESS_MS);
      }
    },

    onPointerMove(event: PointerEvent) {
      const [at, last] = [place(event), gesture.pointers.get(event.pointerId)];
      if (!last) return;
      gesture.pointers.set(event.pointerId, at);
      if (event.buttons === 3) gesture.pending = "chord";
      // With nowhere to pan, a mouse keeps the classic habit: the cell under it opens when the button comes up.
      const mayDrag = event.pointerType !== "mouse" || camera.isZoomed || listener.stroke;
      if (gesture.pending !== "nothing" && mayDrag && distance(at, gesture.origin) > SLOP) {
        settle(listener.stroke && gesture.pending === "primary" ? "stroke" : "pan");
        if (gesture.drag === "stroke") listener.stroke?.(gesture.origin, true);
      }
      const other = [...gesture.pointers].find(([id]) => id !== event.pointerId)?.[1];
      if (other) {
        const middle: Point = [(last[0] + other[0]) / 2, (last[1] + other[1]) / 2];
        const factor = distance(at, other) / Math.max(1, distance(last, other));
        camera.move(factor, middle, [(at[0] - last[0]) / 2, (at[1] - last[1]) / 2]);
      } else if (gesture.drag === "pan") {
        camera.move(1, at, [at[0] - last[0], at[1] - last[1]]);
      } else if (gesture.drag === "stroke") {
        const steps = Math.ceil(distance(at, last) / SLOP);
        for (let step = 1; step <= steps; step++) {
          const along = (axis: 0 | 1) => last[axis] + ((at[axis] - last[axis]) * step) / steps;
          listener.stroke?.([along(0), along(1)], false);
        }
      }
    },

    onPointerUp(event: PointerEvent) {
      const { pending } = gesture;
      const byFinger = event.pointerType === "touch";
      if (!gesture.pointers.delete(event.pointerId)) return;
      settle(gesture.pointers.size > 0 ? "pan" : "none");
      if (pending !== "nothing") listener.press?.(byFinger ? gesture.origin : place(event), pending, byFinger);
    },

    onPointerCancel(event: PointerEvent) {
      gesture.pointers.delete(event.pointerId);
      settle("none");
    },

    onWheel(event: WheelEvent) {
      event.preventDefault();
      const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
      // A touchpad's pinch comes as small turns of the wheel with Ctrl.
      const turn = Math.max(-0.4, Math.min(0.4, event.deltaY * pixels * (event.ctrlKey ? 0.01 : 0.002)));
      camera.move(Math.exp(-turn), place(event), [-event.deltaX * pixels, 0]);
    },

    onContextMenu(event: Event) {
      event.preventDefault();
    },
  };
}
