// How far a replay has got, and its playing at the game's own pace or a multiple of it.

import { useEffect, useState } from "preact/hooks";
import type { Click } from "../engine/protocol";

const SPEEDS = [1, 2, 4, 0.5];

export function usePlayback(clicks: readonly Click[]) {
  // The clicks made. The board is shown as the player saw it before the next.
  const [made, setMade] = useState(clicks.length);
  const [isPlaying, setPlaying] = useState(false);
  const [gear, setGear] = useState(0);
  const speed = SPEEDS[gear % SPEEDS.length] ?? 1;

  useEffect(() => {
    if (!isPlaying) return;
    const [began, from] = [performance.now(), clicks[made]?.millis ?? 0];
    let next = made;
    let frame = requestAnimationFrame(function advance() {
      while ((clicks[next]?.millis ?? Infinity) <= from + (performance.now() - began) * speed) next++;
      setMade(next);
      if (next < clicks.length) frame = requestAnimationFrame(advance);
      else setPlaying(false);
    });
    return () => cancelAnimationFrame(frame);
  }, [isPlaying, speed]);

  return {
    made,
    isPlaying,
    speed,
    shiftGear: () => setGear(gear + 1),
    goTo: (wanted: number) => {
      setPlaying(false);
      setMade(Math.max(0, Math.min(clicks.length, wanted)));
    },
    toggle: () => {
      if (made === clicks.length) setMade(0);
      setPlaying(!isPlaying);
    },
  };
}
