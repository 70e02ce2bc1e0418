import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";

interface Props {
  multiple?: boolean;
  children: ComponentChildren;
  onFiles(files: File[]): void;
}

export function FileButton({ multiple, children, onFiles }: Props) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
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
