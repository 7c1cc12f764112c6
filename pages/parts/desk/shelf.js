// What a session keeps in the browser until the server has it: one entry a key, so that two tabs
// do not overwrite each other.

export function shelf(session, kind) {
  const prefix = `stet:${session}:${kind}:`;
  return {
    all: () =>
      Object.keys(localStorage)
        .filter((key) => key.startsWith(prefix))
        .map((key) => JSON.parse(localStorage.getItem(key))),
    put(key, value) {
      try {
        localStorage.setItem(prefix + key, JSON.stringify(value));
      } catch {
        // The browser's storage is full. The tab still holds the value, and still sends it.
      }
    },
    drop: (key) => localStorage.removeItem(prefix + key),
  };
}

export function clearShelves(session) {
  for (const key of Object.keys(localStorage)) {
    if (key.startsWith(`stet:${session}:`)) localStorage.removeItem(key);
  }
}
