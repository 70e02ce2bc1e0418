interface Props {
  message: string;
  onRetry?(): void;
}

/** A message in the middle of the stage, in place of the curve that could not be had. */
export function Fault({ message, onRetry }: Props) {
  return (
    <div class="card stack stage-fault" role="alert">
      <p>{message}</p>
      {onRetry && (
        <button type="button" class="primary" onClick={onRetry}>
          Try again
        </button>
      )}
    </div>
  );
}
