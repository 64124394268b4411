import { missingNote } from '../feed/missing-note';
import { HostMask } from '../history/evidence/hosts';
import type { Assessment } from '../model/assessment/assessment';
import { isoTime } from '../model/text/time';
import { english } from '../model/text/translate';
import { UserError } from '../model/basics/user-error';
import { RecordingFiles } from '../saved/recording-files';
import type { Outage } from '../watch/outage';
import { Recorder } from '../watch/recorder';
import type { Sighting } from '../watch/session';
import { KUBECONFIG_OPTIONS, parseCommandLine, type CliCommand } from './command';
import { COMMANDS_INCLUDED } from './exports';
import { stopSignal } from './stop-signal';
import { printable } from './terminal';
import { parseDuration } from './time-options';

const help = `pool-progress record FILE [--duration DURATION] [--replace-hosts] [--include-commands] [--force]
  Records the live cluster until Ctrl-C. The file can be opened at any moment, with open or report.
  --duration DURATION  Stop after this long, such as 90m or 8h.
  --replace-hosts      Replace node names, host names and IP addresses, each always the same way.
  --include-commands   Keep Containerfiles, a build's commands and kernel arguments' values.
  --force              Overwrite FILE, if it is an earlier recording.
  --kubeconfig FILE, --context NAME`;

const say = (text: string): void => console.error(printable(text));

async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseCommandLine(args, {
    ...KUBECONFIG_OPTIONS,
    duration: { type: 'string' },
    'replace-hosts': { type: 'boolean' },
    'include-commands': { type: 'boolean' },
    force: { type: 'boolean' },
  });
  const [path, ...extra] = positionals;
  if (!path || path === '-' || extra.length)
    throw new UserError('record takes one file to write. See --help.');
  const duration = values.duration === undefined ? null : parseDuration(values.duration, '--duration');
  const includeCommands = values['include-commands'] ?? false;
  const files = new RecordingFiles(path, {
    overwrite: values.force ?? false,
    onNextFile: (next) =>
      say(`The file is full, or the cluster's clock went back. Recording goes on in ${next}.`),
  });
  files.check();

  const [{ openConnection }, { openSession }] = await Promise.all([
    import('../kube/connect'),
    import('../kube/watch-cluster'),
  ]);
  const connection = await openConnection(values);
  const stopped = new AbortController();
  const stop = (): void => stopped.abort();
  stopSignal().addEventListener('abort', stop);
  let failure: unknown;
  const onFailure = (error: unknown): void => {
    failure ??= error;
    stop();
  };
  const recorder = new Recorder((part, block) => files.append(part, block), {
    onFailure,
    mask: values['replace-hosts'] ? new HostMask() : null,
    includeCommands,
  });
  let last: Assessment | undefined;
  let deadline: NodeJS.Timeout | undefined;

  /** The duration bounds the wait for a first reading, and then counts from it. */
  function setDeadline(): void {
    clearTimeout(deadline);
    if (duration !== null) deadline = setTimeout(stop, duration).unref();
  }

  function onSighting(sighting: Sighting): void {
    const view = sighting.observation;
    const { now, headline, pools } = view.assessment;
    if (!last && !pools.length)
      throw new UserError(`${connection.server} has no MachineConfigPools to record.`);
    recorder.add(sighting).catch(onFailure);
    if (!last) {
      say(`Recording ${connection.server} to ${path}. Ctrl-C stops. ${missingNote(view, english)}`.trim());
      setDeadline();
    } else if (sighting.gap) say(`${isoTime(now)} Recording again.`);
    if (headline.title !== last?.headline.title) say(`${isoTime(now)} ${headline.title}`);
    last = view.assessment;
  }

  function onOutage({ cause }: Outage): void {
    say(`The recording ${last ? 'has a gap until' : 'begins when'} the cluster answers: ${cause}`);
    if (!last) setDeadline();
  }

  await openSession(connection)
    .follow({ onSighting, onOutage }, stopped.signal)
    .finally(() => recorder.flush());
  if (failure) throw failure;
  if (!last) throw new UserError('stopped before the cluster had been read, so nothing was written.');
  say(`Recorded ${files.path} up to ${isoTime(last.now)}.`);
  if (includeCommands) say(COMMANDS_INCLUDED);
  return 0;
}

export const command: CliCommand = { help, run };
