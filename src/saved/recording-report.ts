import type { Assessment } from '../model/assessment/assessment';
import { readSide, type Side } from '../history/compare/side';
import type { Subject } from '../history/evidence/dossier';
import { finish } from '../history/finish';
import { durationsOf } from '../history/timeline/durations';
import { toDurationsReport, type DurationsReport } from '../history/timeline/durations-report';
import { readInstant } from '../history/recording/read-instant';
import { openRecording } from '../history/recording/recording';
import { english } from '../model/text/translate';
import { UserError } from '../model/basics/user-error';

export interface RecordedHistory extends Omit<Subject, 'assessment' | 'recap'> {
  bytes: Uint8Array;
}

interface RecordedInstant {
  assessment: Assessment;
  /** Up to that instant. */
  history: RecordedHistory;
  /** Works them out only when asked, since they are as large as the timeline's lanes. */
  durations(): DurationsReport;
  warnings: string[];
}

interface RecordingFile {
  name: string;
  bytes: Uint8Array;
}

/** Names the file in whatever goes wrong. */
function readFrom<T extends { cutShort: boolean }>(
  { name, bytes }: RecordingFile,
  read: (bytes: Uint8Array) => T,
): T & { warnings: string[] } {
  try {
    const result = read(bytes);
    const warnings = result.cutShort
      ? [`${name} was cut short. It is read up to its last whole instant.`]
      : [];
    return { ...result, warnings };
  } catch (error) {
    throw error instanceof UserError ? new UserError(`${name}: ${error.message}`) : error;
  }
}

/** The last instant of a recording, or the one at `now`. */
export function assessRecording(file: RecordingFile, now?: number): RecordedInstant {
  const { assessment, timeline, whole, warnings } = readFrom(file, (bytes) => readInstant(bytes, now));
  return {
    assessment,
    history: { timeline, whole, bytes: file.bytes, caveat: 'Taken from a recording.' },
    durations: () => toDurationsReport(durationsOf(timeline)),
    warnings,
  };
}

export const sideOfRecording = (file: RecordingFile): { side: Side; warnings: string[] } =>
  readFrom(file, (bytes) => {
    const recording = openRecording(bytes);
    return { side: finish(readSide(file.name, recording, english)), cutShort: recording.cutShort };
  });
