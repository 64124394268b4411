import zlib from 'node:zlib';
import {
  fromBufferPromise,
  getFileNameLowLevel,
  openPromise,
  type Entry as ZipEntry,
  type ZipFile,
} from 'yauzl';
import { DamagedArchive, Unopened, type Fault } from '../fault';
import { LIMITS } from '../limits';
import { whole, type Bytes, type Entry } from './bytes';
import { sizeText } from '../../model/text/size';

const damaged = (error: unknown): Fault =>
  new DamagedArchive(
    `the zip archive is damaged or cut short (${(error as Error).message.split(/\.( |$)/)[0]})`,
  );

async function* entryBytes(zip: ZipFile, entry: ZipEntry): Bytes {
  if (entry.isEncrypted()) throw new Unopened('it is encrypted; unpack the archive first');
  let checksum = 0;
  try {
    for await (const chunk of (await zip.openReadStreamPromise(entry)) as Bytes) {
      // Node has crc32 from 20.15.
      checksum = zlib.crc32?.(chunk, checksum) ?? entry.crc32;
      yield chunk;
    }
    if (checksum !== entry.crc32) throw new Error('wrong checksum');
  } catch (error) {
    throw damaged(error);
  }
}

interface ZipListeners {
  /** How many entries the index lists. */
  onCount(count: number): void;
  /** How far into the archive each entry lies. */
  onOffset?(offset: number): void;
}

/** `source` is a path, or the whole archive. */
export async function* zipEntries(
  source: string | Buffer,
  { onCount, onOffset }: ZipListeners,
): AsyncGenerator<Entry> {
  // yauzl's own decoding refuses names such as ../x, which are harmless when nothing is unpacked.
  const options = { decodeStrings: false };
  try {
    const zip = await (typeof source === 'string'
      ? openPromise(source, options)
      : fromBufferPromise(source, options));
    onCount(zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      const path = getFileNameLowLevel(
        entry.generalPurposeBitFlag,
        entry.fileNameRaw,
        entry.extraFields,
        false,
      );
      onOffset?.(entry.relativeOffsetOfLocalHeader);
      if (!path.endsWith('/'))
        yield { path, size: entry.uncompressedSize, open: () => entryBytes(zip, entry) };
    }
  } catch (error) {
    throw damaged(error);
  }
}

export const wholeZip = (bytes: Bytes): Promise<Buffer> =>
  whole(bytes, (size) => {
    if (size <= LIMITS.heldArchiveSize) return;
    const limit = sizeText(LIMITS.heldArchiveSize);
    throw new Unopened(
      `a zip in a pipe or in another archive has a limit of ${limit}; save it as a file first`,
    );
  });
