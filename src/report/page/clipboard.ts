// Copies text, and says that it did.

import { byId } from "./dom.ts";

const TOAST_MS = 2000;

let timer: number | undefined;

/** `what` names the text for the reader. */
export async function copyText(what: string, text: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page that is served without TLS, or inside another, may have no clipboard.
    const box = byId<HTMLTextAreaElement>("manual");
    box.value = text;
    byId<HTMLDialogElement>("manual-dialog").showModal();
    box.select();
    return;
  }
  byId("toast").textContent = `Copied the ${what}`;
  clearTimeout(timer);
  timer = window.setTimeout(() => byId("toast").replaceChildren(), TOAST_MS);
}
