import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  multiple?: boolean;
  /** For a button that shows only an icon. */
  label?: string;
  children: ComponentChildren;
  onFiles(files: File[]): void;
}

export function FileButton({ multiple, label, children, onFiles }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" aria-label={label} title={label} onClick={() => input.current?.click()}>
        {children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget }) => {
          const files = [...(currentTarget.files ?? [])];
          currentTarget.value = ""; // so that the same file can be chosen again
          if (files.length > 0) onFiles(files);
        }}
      />
    </>
  );
}
