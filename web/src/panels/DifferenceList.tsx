import { Icon } from "../controls/Icon.tsx";
import { Select } from "../controls/Select.tsx";
import type { Comparison, DifferenceFormat } from "../domain/protocol.ts";
import type { Sequences } from "../domain/sequences.ts";
import { counted } from "../domain/words.ts";
import { compareWith, comparison, comparisonProgress, reference } from "../state/differences.ts";
import { call } from "../state/engine.ts";
import { download } from "../state/exports.ts";
import { report } from "../state/notices.ts";
import { recordName } from "../state/view.ts";
import { ColourByButton } from "./ColourByButton.tsx";
import { Events } from "./differences/Events.tsx";
import { Groups } from "./differences/Groups.tsx";
import { Names } from "./differences/Names.tsx";
import { withSequences } from "./withSequences.tsx";
import "./differences/differences.css";

async function save({ name, extension }: DifferenceFormat): Promise<void> {
  await download(new Blob([await call("comparing.difference_file", { name })]), extension);
}

function Found({ all, found }: { all: Sequences; found: Comparison }) {
  return (
    <>
      <div>
        <p class="hint" role="status">
          {found.headline}
        </p>
        {found.remarks.map(({ words, records }) => (
          <details key={words} class="hint">
            <summary>
              {counted(records.length, "record")} {words}
            </summary>
            <Names records={records} />
          </details>
        ))}
        <div class="row files">
          {found.formats.map((format) => (
            <button
              key={format.name}
              type="button"
              class="quiet"
              onClick={() => save(format).catch(report)}
            >
              <Icon name="download" /> {format.title}
            </button>
          ))}
        </div>
      </div>
      {all.ids.length > 2 && (
        <section aria-label="Groups">
          <div class="row">
            <h3 class="grow">Groups</h3>
            <ColourByButton scheme="group" />
          </div>
          <Groups all={all} found={found} />
        </section>
      )}
      {found.events.length > 0 && (
        <section aria-label="Every difference">
          <h3>
            Largest first <span class="hint">Choose one to light it on the curves.</span>
          </h3>
          <Events all={all} events={found.events} />
        </section>
      )}
    </>
  );
}

/** The groups of records with the same structure, and what each has that the reference has not. */
export const DifferenceList = withSequences(({ all }) => {
  const found = comparison.value;
  return (
    <div class="stack differences">
      <Select
        label="Reference"
        value={reference.value}
        options={all.ids.map((_, record) => [record, recordName(record)] as const)}
        onChange={compareWith}
      />
      {found ? (
        <Found all={all} found={found} />
      ) : (
        <progress aria-label="Comparing the records" value={comparisonProgress.value} />
      )}
    </div>
  );
});
