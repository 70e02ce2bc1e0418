import { useState } from "preact/hooks";
import { Icon } from "../controls/Icon.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { openEvolution } from "../state/evolution.ts";
import { share } from "../state/exports.ts";
import { theme, toggleTheme } from "../state/theme.ts";
import { About } from "./About.tsx";
import { ExportMenu } from "./ExportMenu.tsx";

export function Header() {
  const isDark = theme.value === "dark";
  const [isHelpOpen, setHelpOpen] = useState(false);
  const openHelp = () => setHelpOpen(true);
  return (
    <header class="row">
      <svg class="logo" viewBox="0 0 24 24" aria-hidden="true">
        <path d="M2 19c8 2 16-3 16-10 0-7-11-7-11 0 0 6 7 11 15 11" />
      </svg>
      <h1>GMS</h1>
      <p class="grow clipped hint tagline">
        The shape is a map of similarity, not a physical fold.{" "}
        <button type="button" class="link" onClick={openHelp}>
          How to read it
        </button>
      </p>
      <button
        type="button"
        class="quiet evolve"
        title="Draw a shape, and find a sequence whose curve follows it"
        aria-haspopup="dialog"
        onClick={openEvolution}
      >
        <Icon name="pencil" /> Evolve
      </button>
      <button type="button" onClick={share}>
        <Icon name="link" /> Share
      </button>
      <ExportMenu />
      <IconButton
        icon={isDark ? "sun" : "moon"}
        label={isDark ? "Light theme" : "Dark theme"}
        onClick={toggleTheme}
      />
      <IconButton icon="help" label="Help" onClick={openHelp} />
      {isHelpOpen && <About onClose={() => setHelpOpen(false)} />}
    </header>
  );
}
