import { useState } from "preact/hooks";
import { Dialog } from "../controls/Dialog.tsx";
import { licences, offlineFileUrl } from "../engine/delivery.ts";
import { opening } from "../state/engine.ts";

const SHAPES = [
  [
    "Loop",
    "a direct repeat: the curve comes back and runs the same way",
    "M2 27h34c16 0 16-24 0-24H24c-14 0-14 20 0 20h11c8 0 12 4 23 4",
  ],
  [
    "Hairpin",
    "an inverted repeat: it runs back along itself",
    "M2 3q2 10 12 10h28c4-9 15-7 15 2s-11 11-15 2H14Q4 17 2 27",
  ],
  [
    "Coil",
    "a tandem repeat, with one turn for each copy",
    "M2 26h8c18 0 18-22 8-22s-8 22 6 22S40 4 30 4s-8 22 6 22S52 4 42 4s-10 22 8 22h8",
  ],
  [
    "Bubble",
    "related records part here: click to see which",
    "M2 13h14c6 0 6-9 14-9s8 9 14 9h14M2 17h14c6 0 6 9 14 9s8-9 14-9h14",
  ],
  ["Plain arc", "nothing here resembles anything else", "M2 20q28-14 56 0"],
];

/** Drawn after the shapes that the named genomes give. */
const COURSES = [
  [
    "Spike",
    "a stretch of foreign words, such as the rRNA genes of Mycoplasma or a helix in a membrane",
    "M2 25q3-3 6 0t6 0 6 0h3L28 3l5 22q3-3 6 0t6 0 6 0 7 0",
  ],
  [
    "Tent",
    "two stretches made of the same unusual words meet, as islands from one donor do",
    "M2 26h10L29 4 17 26h26L31 4l17 22h10",
  ],
  [
    "Step",
    "one composition gives way to another, as from the GC-rich left arm of phage lambda",
    "M2 20q3 5 6 2t6 3 6 0 5 1L35 4q3 9 7 7t6 6 10 1",
  ],
  ["Straight line", "the words vary no more than in shuffled letters", "M2 15h56"],
];

const SHEETS = [
  [
    "Waist",
    "the rows agree: a conserved block",
    "M2 5h12q8 0 12 7h8q4-7 12-7h12v20H46q-8 0-12-7h-8q-4 7-12 7H2z",
  ],
  [
    "Bulge",
    "the rows vary, or most have gaps",
    "M2 11h12q6-9 16-9t16 9h12v8H46q-6 9-16 9t-16-9H2z",
  ],
  [
    "Fold",
    "two copies of a patch pull together, if they are whole windows apart",
    "M2 26h22q4 0 2-6-8-16 4-16t4 16q-2 6 2 6h22",
  ],
];

const GESTURES = [
  ["Turn", "drag, or the arrow keys"],
  ["Move", "right-drag or two fingers, or Shift and the arrow keys"],
  ["Zoom", "scroll or pinch, or + and −"],
  ["Select", "click, then Shift-click; or drag along the letters"],
];

function Terms({ terms }: { terms: string[][] }) {
  return (
    <dl class="terms">
      {terms.map(([term, meaning, sketch]) => (
        <div key={term}>
          <dt>
            {sketch && (
              <svg viewBox="0 0 60 30" aria-hidden="true">
                <path d={sketch} />
              </svg>
            )}
            {term}
          </dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function About({ onClose }: { onClose(): void }) {
  const [licenceText, setLicenceText] = useState("");
  return (
    <Dialog title="How to read a shape" onClose={onClose}>
      <p>
        The curve runs from the first symbol to the last. Places that read alike are drawn close
        together. Before you trust a contact, look it up under Matches, and open Test.
      </p>
      <h3>In Repeats</h3>
      <Terms terms={SHAPES} />
      <p>To compare sequences, paste them together as FASTA, or open several files at once.</p>
      <h3>In Composition</h3>
      <Terms terms={COURSES} />
      <p>Select a stretch to see the words that set it apart. Stretches lists the most distinct.</p>
      <h3>In the published shape</h3>
      <p>
        Even random letters give a tangle, and a repeat shows only if the scan size divides its
        offset. Look for what changes along the curve, such as a stretch of one composition that
        balls up, and press Control to see what chance gives.
      </p>
      <h3>On a surface</h3>
      <Terms terms={SHEETS} />
      <p>
        Surface is offered for an alignment, equally long lines, one sequence or a picture. Every
        window makes one ripple, whatever its letters. Zoom in to read them.
      </p>
      <h3>Getting around</h3>
      <Terms terms={GESTURES} />
      <h3>GMS {opening.version}</h3>
      <p>
        Geometric Modeling of Sequences and Affinity Embedding are James X. Li’s methods. Everything
        is computed in this browser, and your input never leaves it.{" "}
        {offlineFileUrl && (
          <a href={offlineFileUrl} download="gms.html">
            Download GMS as one offline file
          </a>
        )}
      </p>
      <details onToggle={() => licences().then(setLicenceText)}>
        <summary>Licences</summary>
        <textarea class="letters" aria-label="Licences" readOnly rows={12} value={licenceText} />
      </details>
    </Dialog>
  );
}
