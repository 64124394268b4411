/** Why one file cannot be read. Whoever knows the file's name turns it into a Problem. */
export class Fault extends Error {
  constructor(
    cause: string,
    readonly line: number | null = null,
  ) {
    super(cause);
  }
}

/** Its content could not be seen, so it is reported even though it may be unrelated. */
export class Unopened extends Fault {}

/** The archive around a file is damaged, and not only the file. */
export class DamagedArchive extends Fault {}

/** Sound text of another sort, such as a table. People keep these beside the objects, so nothing is incomplete. */
export class WrongFormat extends Fault {}

export interface Problem {
  /** A file inside an archive is named `archive/path`. */
  file: string;
  line: number | null;
  cause: string;
}

export const describeProblem = ({ file, line, cause }: Problem): string =>
  `${file}${line === null ? '' : `, line ${line}`}: ${cause}`;

const SYSTEM_CAUSES: Record<string, string> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EACCES: 'permission denied',
  ELOOP: 'its symbolic links form a loop',
  Z_BUF_ERROR: 'the compressed data is cut short; copy or download the file again',
  Z_DATA_ERROR: 'the compressed data is damaged; copy or download the file again',
};

/** The Fault behind an error of the file system or of zlib. Any other error is thrown on. */
export function toFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  const { code, errno, message } = error as NodeJS.ErrnoException;
  if (code === undefined || errno === undefined) throw error;
  // A link that leads nowhere has no content to miss.
  return new (code === 'ENOENT' || code === 'ELOOP' ? Fault : Unopened)(SYSTEM_CAUSES[code] ?? message);
}
