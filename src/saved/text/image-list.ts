/** Plain image references, which no YAML rule can turn into anything but text. */
const REFERENCE = String.raw`\w[\w./@:<>-]*[\w>]`;

/**
 * `status.images` of a list item, exactly as oc and yq write it. The groups are the indentation of
 * `status`, of `images` within it, of the entries within that, and of the names within an entry.
 */
const IMAGE_LIST = new RegExp(
  String.raw`( +)status:\n(?:\1 .*\n)*?\1(  )images:\n` +
    String.raw`(?=\1\2( *)- names:\n\1\2\3(  +)- )` +
    String.raw`((?:\1\2\3- names:\n(?:\1\2\3\4- ${REFERENCE}\n)+\1\2\3  sizeBytes: \d+\n)+)` +
    String.raw`(?=\1\2\w|$)`,
  'y',
);

/**
 * Empties a node's image list, which is most of its text and is never read.
 * Only a list of the exact usual form is cut, so that the parser still finds every fault.
 */
export function withoutImageList(item: string): string {
  const keyIndent = item.search(/[^ -]/);
  const status = item.indexOf(`\n${' '.repeat(keyIndent)}status:\n`);
  if (status < 0 || item.length > 2 ** 18) return item;
  IMAGE_LIST.lastIndex = status + 1;
  const list = IMAGE_LIST.exec(item)?.[5];
  if (!list) return item;
  return item.slice(0, IMAGE_LIST.lastIndex - list.length) + item.slice(IMAGE_LIST.lastIndex);
}
