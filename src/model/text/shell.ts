/** Quotes one word for a POSIX shell. Plain names stay bare. */
function shellQuote(word: string): string {
  if (/^[\w@%+:,./][\w@%+=:,./-]*$/.test(word)) return word;
  // A control character could end the pasted line, and no valid name holds one.
  return `'${word.replace(/\p{Cc}/gu, ' ').replaceAll("'", `'\\''`)}'`;
}

/** A command line whose every inserted value is quoted: sh`oc get node ${name}`. */
export const sh = (parts: TemplateStringsArray, ...values: (string | readonly string[])[]): string =>
  parts.reduce(
    (line, part, index) => line + [values[index - 1] ?? []].flat().map(shellQuote).join(' ') + part,
  );
