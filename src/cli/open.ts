import { resolve } from 'node:path';
import { parseTime } from '../model/text/time';
import { UserError } from '../model/user-error';
import { describeProblem } from '../saved/fault';
import { isRecordingFile } from '../saved/recording-file';
import { createSavedApi } from '../viewer/server/fake-api/fake-api';
import { parseCommandLine, type CliCommand } from './command';
import { readFiles } from './read-files';
import { PORT_HELP, portOf, serve } from './serve';

async function openFiles(paths: string[], port: number, asked: string | undefined): Promise<number> {
  const given = parseTime(asked);
  if (asked !== undefined && given === null) throw new UserError(`--now must be a time, not "${asked}".`);
  const { snapshot, now, missing, problems } = await readFiles(paths);
  const name = paths.map((path) => (path === '-' ? 'standard input' : path)).join(', ');
  if (!snapshot.objects.MachineConfigPool?.length)
    throw new UserError(`${name}: no MachineConfigPools found.`);
  const notes = [
    ...problems.map((problem) => `Could not read ${describeProblem(problem)}.`),
    ...missing.map(({ kind, command }) => `No ${kind}s were saved. Collect them with: ${command}`),
  ];
  const backend = createSavedApi(snapshot, given ?? now ?? Date.now());
  return serve(name, { port, backend, source: { kind: 'files', name, notes } });
}

/** The plugin reads the file itself, so the cluster behind it is empty. */
function openRecording(name: string, port: number): Promise<number> {
  const backend = createSavedApi({ objects: {} }, Date.now());
  return serve(name, { port, backend, source: { kind: 'recording', name }, recording: resolve(name) });
}

export const command: CliCommand = {
  help: `pool-progress open [PATH…] [--now TIME] [--port N]
  Shows the plugin in a browser, on saved files or a recording.
  --now TIME        Judge saved files at this time, not at the newest one in them
${PORT_HELP}`,

  async run(args) {
    const { values, positionals: paths } = parseCommandLine(args, {
      now: { type: 'string' },
      port: { type: 'string' },
    });
    const port = portOf(values.port);
    const [first] = paths;
    if (first === undefined) throw new UserError('name the files to open.');
    return paths.length === 1 && (await isRecordingFile(first))
      ? openRecording(first, port)
      : openFiles(paths, port, values.now);
  },
};
