import type { ClusterView } from '../../feed/cluster-view';
import { inSlices } from '../../live/in-slices';
import { pageHistory } from '../../live/timeline/page-history';
import type { Replay } from '../../live/timeline/store';
import { type Dossier, toDossier } from '../../history/evidence/dossier';
import { hostMaskOf } from '../../history/evidence/hosts';
import { maskRecording } from '../../history/recording/mask-hosts';
import { isoTime, MINUTE } from '../../model/text/time';
import type { Translate } from '../../model/text/translate';
import type { Timeline } from '../../history/timeline/timeline';

export const fileName = ({ observed }: Timeline, ending: string): string =>
  `pool-progress-${isoTime(observed?.to ?? 0).replace(/[-:]/g, '')}.${ending}`;

export async function recordingBytes(
  replay: Replay | null,
  whole: Timeline,
  replaceHosts: boolean,
): Promise<Uint8Array<ArrayBuffer>> {
  const bytes = replay?.bytes ?? (await pageHistory.recording());
  return replaceHosts ? inSlices(maskRecording(bytes, hostMaskOf(whole))) : bytes;
}

export function dossierOf(
  view: ClusterView,
  timeline: Timeline,
  whole: Timeline,
  replaceHosts: boolean,
  t: Translate,
): Dossier {
  const { assessment, stale, replay } = view;
  const caveat = [
    replay && t('Taken from a recording.'),
    stale && t('The cluster had stopped answering, so this is the last that was seen.'),
    assessment.now < (timeline.observed?.to ?? 0) - MINUTE &&
      t('The clock had gone back, so the history goes on past this instant.'),
  ].find((text) => typeof text === 'string');
  return toDossier({ assessment, timeline, whole, caveat }, replaceHosts ? hostMaskOf(whole) : null, t);
}
