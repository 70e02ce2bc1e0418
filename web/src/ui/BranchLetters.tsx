import { useState } from "preact/hooks";
import { locate, type Sequences } from "../domain/sequences.ts";
import { AlignedLetters } from "../panels/matches/AlignedLetters.tsx";
import { useReply } from "../panels/useReply.ts";
import { branch, clicked } from "../state/branch.ts";
import { call } from "../state/engine.ts";
import { recordName } from "../state/view.ts";

/** On a narrow stage the letters would cover the loop that they tell of, so they wait for a tap. */
let wasOpen = matchMedia("(min-width: 901px)").matches;

/** The letters at a click in Repeats, above those of another record or copy. */
export function BranchLetters({ all }: { all: Sequences }) {
  const [isOpen, setOpen] = useState(wasOpen);
  const reply = useReply(() => {
    const at = clicked.value;
    if (!branch.value || at === null) return null;
    const { record, number } = locate(all, at);
    return async () => ({
      at,
      alignment: await call("branches.align", { record, position: number - 1 }),
    });
  });
  if (!reply.value?.alignment) return null;
  const { at, alignment } = reply.value;
  const [upper, lower] = [alignment.query, alignment.target].map(
    ({ positions }) => locate(all, positions[0]).record,
  );
  return (
    <details
      class="branch branch-letters"
      open={isOpen}
      onToggle={({ currentTarget }) => {
        wasOpen = currentTarget.open;
        setOpen(wasOpen);
      }}
    >
      <summary class="clipped">
        {upper === lower ? "The two copies aligned" : `Aligned with ${recordName(lower)}`}
      </summary>
      {isOpen && <AlignedLetters all={all} alignment={alignment} at={{ x: at }} />}
    </details>
  );
}
