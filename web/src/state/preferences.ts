/** What this browser remembers apart from any work. One that forbids storage starts afresh. */

export function preference(name: string): string | null {
  try {
    return localStorage.getItem(`gms-${name}`);
  } catch {
    return null;
  }
}

export function prefer(name: string, value: string): void {
  try {
    localStorage.setItem(`gms-${name}`, value);
  } catch {
    // The choice still holds until the page is closed.
  }
}
