import { fetchLog, type LogAddress } from './log-cursor';
import { maskedSlices } from './masked-slices';

/** All that the node still has of a log, credentials masked, in parts for a Blob. */
export async function fetchWholeLog(address: LogAddress): Promise<string[]> {
  const lines = (await fetchLog(address)).replace(/\n$/, '').split('\n');
  const parts: string[] = [];
  for await (const slice of maskedSlices(lines)) parts.push(`${slice.join('\n')}\n`);
  return parts;
}
