// Zoom and pan.

import { type RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Point } from "../engine/protocol";
import type { Box } from "./geometry";

const MARGIN = 8;

/** A place in the scene is on screen at `place * scale + [x, y]`. */
export interface Camera {
  scale: number;
  x: number;
  y: number;
  /** The size of the view. */
  width: number;
  height: number;
  isZoomed: boolean;
  canZoomIn: boolean;
  toScene(point: Point): Point;
  /** Zooms around a point on screen, and then shifts by some pixels. */
  move(factor: number, around?: Point, shift?: Point): void;
  /** Pans until `box` is in view, and first zooms in to `leastScale` if it can. */
  reveal(box: Box, leastScale?: number): void;
}

interface Aim {
  zoom: number;
  middle: Point;
}

function clamp(value: number, least: number, most: number): number {
  return Math.min(most, Math.max(least, value));
}

/** A camera that starts with all of `focus` in view, at no more than `fitLimit`, and can zoom in to `zoomLimit`. */
export function useCamera(element: RefObject<HTMLElement>, focus: Box, fitLimit: number, zoomLimit: number): Camera {
  const [[width, height], setSize] = useState<Point>([1, 1]);
  const [aim, setAim] = useState<Aim>({ zoom: 1, middle: [0, 0] });
  useLayoutEffect(() => {
    const view = element.current;
    if (!view) return;
    const measure = () => setSize([view.clientWidth, view.clientHeight]);
    const observer = new ResizeObserver(measure);
    observer.observe(view);
    measure();
    return () => observer.disconnect();
  }, [element]);
  useLayoutEffect(() => setAim({ zoom: 1, middle: [0, 0] }), [focus.width, focus.height]);

  const fitting = (box: Box) => Math.min((width - 2 * MARGIN) / box.width, (height - 2 * MARGIN) / box.height);
  const fit = clamp(fitting(focus), 1e-3, fitLimit);
  const mostZoom = Math.max(1, zoomLimit / fit);
  const bounded = ({ zoom, middle }: Aim): Aim => {
    zoom = clamp(zoom, 1, mostZoom);
    const within = (at: number, start: number, length: number, room: number) => {
      const slack = Math.max(0, (length - (room - 2 * MARGIN) / (fit * zoom)) / 2);
      return clamp(at, start + length / 2 - slack, start + length / 2 + slack);
    };
    return {
      zoom,
      middle: [within(middle[0], focus.left, focus.width, width), within(middle[1], focus.top, focus.height, height)],
    };
  };
  const { zoom, middle } = bounded(aim);
  const scale = fit * zoom;
  const [x, y] = [width / 2 - middle[0] * scale, height / 2 - middle[1] * scale];

  return {
    scale,
    x,
    y,
    width,
    height,
    isZoomed: zoom > 1.001,
    canZoomIn: zoom < mostZoom,
    toScene: (point) => [(point[0] - x) / scale, (point[1] - y) / scale],
    move(factor, around = [width / 2, height / 2], shift = [0, 0]) {
      setAim((last) => {
        const from = bounded(last);
        const to = clamp(from.zoom * factor, 1, mostZoom);
        const along = (axis: 0 | 1, room: number) => {
          const offset = around[axis] - room / 2;
          return from.middle[axis] + offset / (fit * from.zoom) - (offset + shift[axis]) / (fit * to);
        };
        return bounded({ zoom: to, middle: [along(0, width), along(1, height)] });
      });
    },
    reveal(box, leastScale = 0) {
      setAim((last) => {
        const from = bounded(last);
        const to = clamp(Math.min(Math.max(from.zoom * fit, leastScale), fitting(box)) / fit, 1, mostZoom);
        const along = (at: number, start: number, length: number, room: number) => {
          const slack = to === from.zoom ? Math.max(0, (room / (fit * to) - length) / 2) : 0;
          return clamp(at, start + length / 2 - slack, start + length / 2 + slack);
        };
        const middle: Point = [
          along(from.middle[0], box.left, box.width, width),
          along(from.middle[1], box.top, box.height, height),
        ];
        return bounded({ zoom: to, middle });
      });
    },
  };
}
