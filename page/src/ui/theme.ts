// Light or dark: as the system has it, unless the player has chosen the other.

import { createContext } from "preact";
import { useContext, useEffect, useMemo, useState } from "preact/hooks";
import { load, store } from "./storage";

/** The style sheet's colours, for drawing on a canvas. */
export type Ink = ReturnType<typeof readInk>;

function readInk() {
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return {
    paper: colour("paper"),
    text: colour("text"),
    muted: colour("muted"),
    board: colour("board"),
    open: colour("open"),
    closed: colour("closed"),
    closedEdge: colour("closed-edge"),
    flag: colour("flag"),
    shade: colour("shade"),
    numbers: colour("numbers").split(/\s+/),
  };
}

export const InkContext = createContext<Ink | undefined>(undefined);

export function useInk(): Ink {
  return useContext(InkContext) ?? readInk();
}

export function useTheme(): { isDark: boolean; ink: Ink; toggle: () => void } {
  const system = useMemo(() => matchMedia("(prefers-color-scheme: dark)"), []);
  const [systemIsDark, setSystemIsDark] = useState(system.matches);
  const [chosen, setChosen] = useState(() => load("theme"));
  useEffect(() => {
    system.onchange = () => setSystemIsDark(system.matches);
  }, [system]);
  const isDark = chosen ? chosen === "dark" : systemIsDark;
  const ink = useMemo(() => {
    document.documentElement.dataset.theme = isDark ? "dark" : "light";
    return readInk();
  }, [isDark]);
  const toggle = () => {
    const choice = isDark !== systemIsDark ? null : isDark ? "light" : "dark";
    store("theme", choice);
    setChosen(choice);
  };
  return { isDark, ink, toggle };
}
