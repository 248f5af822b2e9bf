import type { Place } from "./address";
import { Button, IconButton } from "./ui/Button";

interface Props {
  screen: Place["screen"] | undefined;
  theme: { isDark: boolean; toggle: () => void };
  onGo: (screen: Place["screen"]) => void;
}

export function Header({ screen, theme, onGo }: Props) {
  const hasSubject = screen === "solve" || screen === "review";
  return (
    <header class={hasSubject ? "crowded" : undefined}>
      <h1>
        <button type="button" aria-label="MineFinder: the first screen" onClick={() => onGo("home")}>
          <svg viewBox="0 0 32 32" aria-hidden="true">
            <rect x="1" y="1" width="30" height="30" rx="8" />
            <path d="M21 21l4.5 4.5M6.5 14.5a8 8 0 1 0 16 0a8 8 0 1 0-16 0" />
            <path class="found" d="M11 14.8l2.6 2.7l4.6-5.5" />
          </svg>
          <span>MineFinder</span>
        </button>
      </h1>
      <nav class="segments" aria-label="Screens">
        <button type="button" aria-pressed={screen !== "play" && screen !== "review"} onClick={() => onGo("solve")}>
          Solve
        </button>
        <button type="button" aria-pressed={screen === "play"} onClick={() => onGo("play")}>
          Play
        </button>
      </nav>
      {hasSubject && (
        <Button icon="plus" onClick={() => onGo("home")}>
          New
        </Button>
      )}
      <IconButton
        icon={theme.isDark ? "sun" : "moon"}
        label={theme.isDark ? "Light colours" : "Dark colours"}
        onClick={theme.toggle}
      />
    </header>
  );
}
