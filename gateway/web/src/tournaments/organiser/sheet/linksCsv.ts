/** A spreadsheet would run a cell that starts like a formula, even in quotes. */
function cell(text: string): string {
  return `"${/^([\t\r]|\s*[=+@-])/.test(text) ? "'" : ""}${text.replaceAll('"', '""')}"`;
}

/** The same sheet as the command line writes. Without the byte order mark, Excel garbles accents. */
export function linksCsv(guests: readonly { name: string; division: string; link: string }[]): string {
  const rows = [
    ["name", "division", "link"],
    ...guests.map(({ name, division, link }) => [name, division, link]),
  ];
  return `\ufeff${rows.map((row) => `${row.map(cell).join(",")}\r\n`).join("")}`;
}
