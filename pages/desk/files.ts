// A file from the person's disk, as the fields of a command.

import type { Desk } from "./desk.ts";

/** As `MOST_BYTES` in core/documents/limits.py. */
const MOST_MEGABYTES = 50;

/** Calls `use` with its name and bytes, or says why it cannot. */
export function readFile(
  desk: Desk,
  file: File,
  use: (fields: { text: string; file: string }) => void,
): void {
  if (file.size > MOST_MEGABYTES * 1e6) {
    return desk.say(`${file.name} is over the limit of ${MOST_MEGABYTES} MB.`);
  }
  const reader = new FileReader();
  reader.onerror = () => desk.say(`${file.name} could not be read. Choose it again.`);
  reader.onload = () => {
    const [, encoded = ""] = (reader.result as string).split("base64,");
    use({ text: file.name, file: encoded });
  };
  reader.readAsDataURL(file);
}
