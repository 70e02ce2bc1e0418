import "./state/engine.ts"; // first, so that Python starts while the rest of the page does
import "./styles/tokens.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/sidebar.css";
import "./styles/recent.css";
import "./styles/toolbar.css";
import "./legend/legend.css";
import "./styles/stage.css";
import "./styles/selection.css";
import { render } from "preact";
import { type Status, status } from "./state/run.ts";
import { showOpening, startSession } from "./state/session.ts";
import { App } from "./ui/App.tsx";
import { watchTyping } from "./ui/typing.ts";

/** Both leave a curve that is not the input's finished model, with nothing under way. */
const HALTED: Status[] = ["cancelled", "edited"];

status.subscribe((value) => {
  document.body.dataset.state = HALTED.includes(value) ? "paused" : value;
});
watchTyping();
showOpening();
render(<App />, document.getElementById("app") as HTMLElement);
void startSession();
