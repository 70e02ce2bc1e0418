import { EvolutionPanel } from "../panels/EvolutionPanel.tsx";
import { isEmpty } from "../state/work.ts";
import { DropZone } from "./DropZone.tsx";
import { Header } from "./Header.tsx";
import { LowerPanels } from "./LowerPanels.tsx";
import { Notices } from "./Notices.tsx";
import { Sidebar } from "./Sidebar.tsx";
import { SidePanel } from "./SidePanel.tsx";
import { Stage } from "./Stage.tsx";
import { Toolbar } from "./Toolbar.tsx";

export function App() {
  return (
    <>
      <Header />
      <main data-empty={isEmpty.value || undefined}>
        <Sidebar />
        <Stage />
        <Toolbar />
        <LowerPanels />
        <SidePanel />
        <EvolutionPanel />
        <Notices />
        <DropZone />
      </main>
    </>
  );
}
