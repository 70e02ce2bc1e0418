import { useState } from "preact/hooks";
import { Dialog } from "../controls/Dialog.tsx";
import { IconButton } from "../controls/IconButton.tsx";
import { licences, offlineFileUrl } from "../engine/delivery.ts";
import { opening } from "../state/engine.ts";

const SHAPES = [
  ["Loop", "a direct repeat: the curve comes back and runs the same way"],
  ["Hairpin", "an inverted repeat: it runs back along itself"],
  ["Coil", "a tandem repeat, with one turn for each copy"],
  ["Bubble", "two related records part here, then rejoin"],
  ["Plain arc", "nothing here resembles anything else"],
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
      {terms.map(([term, meaning]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

export function About() {
  const [isOpen, setOpen] = useState(false);
  const [licenceText, setLicenceText] = useState("");
  return (
    <>
      <IconButton icon="help" label="Help" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="How to read a shape" onClose={() => setOpen(false)}>
          <p>
            The curve runs from the first symbol to the last. Places that read alike are drawn close
            together. In the Repeats view:
          </p>
          <Terms terms={SHAPES} />
          <p>Before you trust a contact, look it up under Matches, and open Test.</p>
          <h3>Getting around</h3>
          <Terms terms={GESTURES} />
          <h3>GMS {opening.version}</h3>
          <p>
            Geometric Modeling of Sequences and Affinity Embedding are James X. Li’s methods.
            Everything is computed in this browser, and your input never leaves it.{" "}
            {offlineFileUrl && (
              <a href={offlineFileUrl} download="gms.html">
                Download GMS as one offline file
              </a>
            )}
          </p>
          <details onToggle={() => licences().then(setLicenceText)}>
            <summary>Licences</summary>
            <textarea
              class="letters"
              aria-label="Licences"
              readOnly
              rows={12}
              value={licenceText}
            />
          </details>
        </Dialog>
      )}
    </>
  );
}
