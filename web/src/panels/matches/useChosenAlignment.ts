import { call } from "../../state/engine.ts";
import { chosenMatch } from "../../state/linking.ts";
import { matches } from "../../state/model.ts";
import { useReply } from "../useReply.ts";

/** The aligned letters of the chosen match, or null while none is chosen. */
export function useChosenAlignment() {
  return useReply(() => {
    const match = matches.value && chosenMatch.value;
    return match && (() => call("panels.align_match", { index: match.index }));
  });
}
