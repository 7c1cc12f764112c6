// Streamlit answers a lost connection with a modal dialog, which takes the keys from a person who is
// typing. The desk works on without a server and says so itself, so that dialog is closed at once.

const DIALOG = '[data-testid="stDialog"]';

/** Until `signal` aborts. Once closed, the dialog stays away until the next connection is lost. */
export function closeConnectionDialogs(root: ShadowRoot, signal: AbortSignal): void {
  let held: HTMLElement | null = null;
  let closing = false;
  const hold = () => {
    if (!closing) held = root.activeElement as HTMLElement | null;
  };
  const giveBack = () => {
    if (held?.isConnected && root.activeElement !== held) held.focus({ preventScroll: true });
  };
  const observer = new MutationObserver(() => {
    const dialog = document.querySelector(DIALOG);
    if (dialog?.textContent.includes("Connection error")) {
      closing = true;
      dialog.querySelector<HTMLElement>('button[aria-label="Close"]')?.click();
    } else if (closing) {
      closing = false;
      giveBack();
    }
  });
  observer.observe(document.body, { childList: true });
  root.addEventListener("focusin", hold, { signal });
  signal.addEventListener("abort", () => observer.disconnect());
}
