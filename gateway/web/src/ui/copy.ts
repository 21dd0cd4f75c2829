/** Says whether a field's text is on the clipboard. It is left selected, for the reader to copy if not. */
export async function copyFrom(field: HTMLInputElement | HTMLTextAreaElement | null): Promise<boolean> {
  if (!field) return false;
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    // A page served without TLS has no `clipboard`.
    return document.execCommand("copy");
  }
}
