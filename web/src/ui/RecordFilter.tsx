interface Props {
  label: string;
  query: string;
  onChange(query: string): void;
}

export function RecordFilter({ label, query, onChange }: Props) {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder="Ids or words, parted by commas"
      spellcheck={false}
      autocapitalize="off"
      value={query}
      onInput={({ currentTarget }) => onChange(currentTarget.value)}
    />
  );
}
