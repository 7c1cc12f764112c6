// What a session keeps in the browser until the server has it: one entry a key, so that two tabs
// do not overwrite each other.

export class Shelf<Value> {
  private prefix: string;

  constructor(scope: string, kind: string) {
    this.prefix = `stet:${scope}:${kind}:`;
  }

  all(): [string, Value][] {
    return keysUnder(this.prefix).map((key) => [
      key.slice(this.prefix.length),
      JSON.parse(localStorage.getItem(key)!),
    ]);
  }

  /** Returns false if the browser's storage is full. The tab still holds the value, and sends it. */
  put(key: string, value: Value): boolean {
    try {
      localStorage.setItem(this.prefix + key, JSON.stringify(value));
      return true;
    } catch {
      return false;
    }
  }

  drop(key: string): void {
    localStorage.removeItem(this.prefix + key);
  }
}

export function clearShelves(scope: string): void {
  for (const key of keysUnder(`stet:${scope}:`)) localStorage.removeItem(key);
}

function keysUnder(prefix: string): string[] {
  return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
}

export function newId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}
