import { FileButton } from "../controls/FileButton.tsx";
import { Icon } from "../controls/Icon.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { openFiles, redo, undo } from "../state/actions.ts";
import { canRedo, canUndo } from "../state/work.ts";
import { ColourChoice } from "./ColourChoice.tsx";
import { ColourRange } from "./ColourRange.tsx";
import { Columns } from "./Columns.tsx";
import { ExamplesMenu } from "./ExamplesMenu.tsx";
import { InputSummary } from "./InputSummary.tsx";
import { LabelKinds } from "./LabelKinds.tsx";
import { RecentButton } from "./RecentWorks.tsx";
import { RecordList } from "./RecordList.tsx";
import { RecordPicker } from "./RecordPicker.tsx";
import { RunControls } from "./RunControls.tsx";
import { SequenceBox } from "./SequenceBox.tsx";
import { MainChoice, MoreSettings, Settings } from "./Settings.tsx";

export function Sidebar() {
  return (
    <div class="sidebar">
      <section class="stack">
        <div class="row input-tools">
          <ExamplesMenu />
          <FileButton multiple onFiles={openFiles}>
            <Icon name="open" /> Open
          </FileButton>
          <RecentButton />
          <span class="grow" />
          <IconButton icon="undo" label="Undo" disabled={!canUndo.value} onClick={undo} />
          <IconButton icon="redo" label="Redo" disabled={!canRedo.value} onClick={redo} />
        </div>
        <SequenceBox />
        <InputSummary />
        <Columns />
        <RunControls />
        <RecordPicker />
      </section>
      <section class="stack">
        <MainChoice />
        <ColourChoice />
        <ColourRange />
      </section>
      <Settings />
      <RecordList />
      <LabelKinds />
      <MoreSettings />
    </div>
  );
}
