/** `report --wait` on one cluster. */
import { junitOfNoAnswer } from '../history/evidence/junit';
import { openConnection } from '../kube/connect';
import { type KubeconfigChoice, loadContext } from '../kube/kubeconfig';
import { openSession } from '../kube/watch-cluster';
import { type Judge, type Outcome, stoppedText, waitUntilDone } from '../watch/until-done';
import { Unfinished } from './command';
import { asksForExports, type Flags } from './exports';
import type { JudgedFiles } from './judge-files';
import { writeOutputFile } from './output-files';
import { stopSignal } from './stop-signal';
import type { Wait } from './wait-options';
import { openOutputs } from './wait-outputs';

export async function waitOn(
  flags: KubeconfigChoice & Flags,
  wait: Wait,
  judge: Judge,
): Promise<Outcome & Pick<JudgedFiles, 'history'> & { server: string }> {
  const signal = stopSignal();
  const chosen = loadContext(flags);
  const server = chosen.server.origin;
  const login = openConnection(flags, { chosen, patience: wait.duration, signal });
  // Bars would draw over a credential plugin's prompts.
  await Promise.allSettled([login]);
  const outputs = openOutputs(wait, server);
  try {
    const connection = await login.catch((error: Error) => {
      if (signal.aborted)
        outputs.onEvent({ type: 'end', outcome: 'stopped', text: stoppedText(signal.reason) });
      throw error;
    });
    const session = openSession(connection);
    const endHistory = asksForExports(flags)
      ? (await import('./watched-history')).recordInMemory(session)
      : undefined;
    const outcome = await waitUntilDone(session, { ...wait, ...outputs, judge, signal });
    const posted = outputs.close();
    const history = await endHistory?.();
    // A job that is being stopped has only seconds, so its files do not wait for a slow webhook.
    if (!signal.aborted) await posted;
    return { ...outcome, history, server };
  } catch (error) {
    const posted = outputs.close();
    const why = signal.aborted
      ? `Stopped by ${signal.reason} before the cluster was read.`
      : 'The wait ended with no answer.';
    // Else a pipeline would find no results, or those of its last run.
    if (flags.junit) await writeOutputFile('junit', flags.junit, junitOfNoAnswer(why, Date.now()));
    await posted;
    throw signal.aborted ? new Unfinished(why) : error;
  }
}
