/** `report --wait` on several clusters: each has a wait of its own, and all run at once. */
import { setMaxListeners } from 'node:events';
import { openConnection } from '../../kube/connect';
import { openSession } from '../../kube/watch-cluster';
import type { Assessment } from '../../model/assessment/assessment';
import { type WaitListener, waitUntilDone } from '../../watch/until-done';
import { stopSignal } from '../stop-signal';
import type { Wait } from '../wait-options';
import { openOutputs } from '../wait-outputs';
import { type Answer, type Failure, passes, type Summary } from './answer';
import type { SeveralClusters } from './options';
import type { ClusterQuestion } from './question';
import { failureOf, readAll } from './read-all';

export interface WaitQuestion extends ClusterQuestion {
  judge(assessment: Assessment, context: string): Assessment;
  summarize(assessment: Assessment): Summary;
}

export async function waitForAll(
  several: SeveralClusters,
  question: WaitQuestion,
  wait: Wait,
): Promise<Answer[]> {
  const endsAt = performance.now() + wait.duration;
  const left = (): number => Math.max(0, endsAt - performance.now());
  // The first look tells which contexts are one cluster.
  const clusters = await readAll(several, question);
  const stop = new AbortController();
  setMaxListeners(0, stop.signal);
  const interrupt = stopSignal();
  interrupt.addEventListener('abort', () => stop.abort(interrupt.reason));

  async function waitFor(context: string): Promise<Summary | Failure> {
    const connection = await openConnection(
      { kubeconfig: several.kubeconfig, context },
      { patience: left() },
    );
    const outputs = openOutputs(wait, connection.server, context);
    const judge = (assessment: Assessment): Assessment => question.judge(assessment, context);
    const onEvent: WaitListener['onEvent'] = (event, last) => {
      outputs.onEvent(event, last);
      if (event.type === 'end' && event.outcome === 'error') stop.abort(`an error on ${context}`);
    };
    const options = { ...wait, ...outputs, duration: left(), judge, onEvent, signal: stop.signal };
    const waited = waitUntilDone(openSession(connection), options);
    const { view, done, text, isStale } = await waited.finally(outputs.close);
    const summary = question.summarize(judge(view.assessment));
    // A stale view, or a Done that did not hold, proves nothing.
    return !done && (isStale || summary.passes) ? { error: text, isFinal: false } : summary;
  }

  const answers = await Promise.all(
    clusters.map(async (first): Promise<Answer> => {
      if ('error' in first && first.isFinal) return first;
      const { context, server, choosesCluster, otherContexts } = first;
      return { context, server, choosesCluster, otherContexts, ...(await waitFor(context).catch(failureOf)) };
    }),
  );
  // The first to finish may have begun to roll again while the last was awaited.
  return answers.every(passes) ? readAll(several, question) : answers;
}
