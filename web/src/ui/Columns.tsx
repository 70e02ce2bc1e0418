/** What each column of a table was taken for, and the means to overrule it. */

import { useEffect, useRef } from "preact/hooks";
import { Select } from "../controls/Select.tsx";
import type { Layout, TableColumn } from "../domain/protocol.ts";
import { formatCount } from "../domain/words.ts";
import { changeReading, giveRole } from "../state/actions.ts";
import { summary } from "../state/reading.ts";
import { reading } from "../state/work.ts";

type Role = TableColumn["role"];

const ROLES: Record<Role, string> = {
  name: "Name",
  label: "Label",
  value: "Value",
  ignored: "Ignored",
};
const UNANSWERED = [null, "Choose…"] as const;

function ColumnRow({ column, isFixed }: { column: TableColumn; isFixed: boolean }) {
  const { title, example, role, reason, answers } = column;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (answers) item.current?.scrollIntoView({ block: "nearest" });
  }, [answers]);
  const options = (answers ?? (Object.keys(ROLES) as Role[])).map(
    (each) => [each, ROLES[each]] as const,
  );
  return (
    <li ref={item} data-asked={answers ? "" : undefined} title={reason && `${title}: ${reason}`}>
      {isFixed ? (
        <div class="field">
          <span class="clipped">{title}</span> <span class="hint">{ROLES[role]}</span>
        </div>
      ) : (
        <Select<Role | null>
          label={title}
          hint={example}
          value={answers ? null : role}
          options={answers ? [UNANSWERED, ...options] : options}
          onChange={(chosen) => chosen && giveRole(title, chosen)}
        />
      )}
    </li>
  );
}

/** Titles change with the sheet and the header, so the roles that were given by title go. */
function SheetAndHeader({ layout: { sheets, headerRow, topRows } }: { layout: Layout }) {
  const rows = Array.from({ length: topRows }, (_, at) => [at + 1, `Row ${at + 1}`] as const);
  const isChosen = reading.value.headerRow !== null;
  return (
    <>
      {sheets.length > 1 && (
        <Select
          label="Sheet"
          value={sheets[0]}
          options={sheets.toSorted().map((name) => [name, name] as const)}
          onChange={(sheet) => changeReading({ sheet, headerRow: null, roles: {} })}
        />
      )}
      {(topRows > 0 || isChosen) && (
        <div data-asked={headerRow === null ? "" : undefined}>
          <Select<number | null>
            label="Header"
            value={headerRow}
            options={[headerRow === null ? UNANSWERED : [null, "Automatic"], [0, "None"], ...rows]}
            onChange={(headerRow) => changeReading({ headerRow, roles: {} })}
          />
        </div>
      )}
    </>
  );
}

export function Columns() {
  const input = summary.value;
  if (input?.kind !== "table") return null;
  const { columns, width, hasFixedRoles } = input.layout;
  return (
    <>
      <SheetAndHeader layout={input.layout} />
      {width > 0 && (
        <details open={!hasFixedRoles} class="columns">
          <summary>
            Columns <span class="hint">{formatCount(width)} · only values are mapped</span>
          </summary>
          <ul>
            {columns.map((column) => (
              <ColumnRow key={column.title} column={column} isFixed={hasFixedRoles} />
            ))}
            {width > columns.length && (
              <li class="hint">and {formatCount(width - columns.length)} more like these</li>
            )}
          </ul>
        </details>
      )}
    </>
  );
}
