/** Copies a field's text, and returns whether that worked. The text stays selected, for copying by hand. */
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
