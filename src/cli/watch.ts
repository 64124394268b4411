import { setFlagsFromString } from 'node:v8';
import { UserError } from '../model/basics/user-error';
import { MB } from '../model/text/size';
import { DAY, isoTime } from '../model/text/time';
import type { Listening } from '../watcher/server';
import { type CliCommand, KUBECONFIG_OPTIONS, parseCommandLine } from './command';
import { portOf } from './serve';
import { stopSignal } from './stop-signal';
import { printable } from './terminal';
import { parseWebhook } from './wait-options';

const help = `pool-progress watch --data DIR [--port N] [--webhook URL]
  Follows the live cluster until it is stopped. It serves metrics, and records each update or rollout in DIR.
  --data DIR           Where the recordings and its own state are kept
  --keep-days N        Remove recordings that are older (default 90)
  --keep-mb N          Remove the oldest recordings above this size in all (default 800)
  --port N             Listen on this port (else $PORT, else 9000; 0 picks a free port)
  --address IP         Listen here and not on 127.0.0.1. It needs TLS, because requests carry tokens
  --tls-cert FILE, --tls-key FILE
                       Serve TLS, and take up the files again when they change
  --webhook URL        Post what matters to a chat tool (else $POOL_PROGRESS_WEBHOOK)
  --errors-only        Post only errors, their clearing and the end of an update
  --cluster-name NAME  What messages call the cluster (default: the API server's host)
  --kubeconfig FILE, --context NAME`;

const OPTIONS = {
  ...KUBECONFIG_OPTIONS,
  data: { type: 'string' },
  'keep-days': { type: 'string', default: '90' },
  'keep-mb': { type: 'string', default: '800' },
  port: { type: 'string' },
  address: { type: 'string', default: '127.0.0.1' },
  'tls-cert': { type: 'string' },
  'tls-key': { type: 'string' },
  webhook: { type: 'string' },
  'errors-only': { type: 'boolean', default: false },
  'cluster-name': { type: 'string' },
} as const;

type Flags = ReturnType<typeof parseCommandLine<typeof OPTIONS>>['values'];

const LOOPBACK = /^(127(\.\d+){3}|::1|localhost)$/;

function countOf(flags: Flags, name: 'keep-days' | 'keep-mb'): number {
  if (/^[1-9]\d*$/.test(flags[name])) return Number(flags[name]);
  throw new UserError(`--${name} takes a whole number above 0, not "${flags[name]}".`);
}

function listeningOf({ address, port, 'tls-cert': cert, 'tls-key': key }: Flags): Listening {
  if (cert && key) return { address, port: portOf(port), tls: { cert, key } };
  if (cert !== undefined || key !== undefined)
    throw new UserError('--tls-cert and --tls-key go together, each with a file.');
  if (LOOPBACK.test(address)) return { address, port: portOf(port) };
  throw new UserError(
    `--address "${address}" needs --tls-cert and --tls-key, because requests carry tokens.`,
  );
}

async function run(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseCommandLine(args, OPTIONS);
  if (!flags.data || positionals.length > 0)
    throw new UserError('watch takes its folder as --data DIR, and no other path. See --help.');
  const keep = { age: countOf(flags, 'keep-days') * DAY, bytes: countOf(flags, 'keep-mb') * MB };
  const listening = listeningOf(flags);
  const address = flags.webhook ?? process.env.POOL_PROGRESS_WEBHOOK;
  const webhook = address === undefined ? undefined : parseWebhook(address);

  // V8 sizes its heap by the machine's memory, and would hold 100 MB of garbage for as long as the watcher runs.
  setFlagsFromString('--semi-space-growth-factor=1');
  const [{ openConnection }, { runWatcher }] = await Promise.all([
    import('../kube/connect'),
    import('../watcher/watcher'),
  ]);
  const connection = await openConnection(flags);
  const cluster = flags['cluster-name'] ?? new URL(connection.server).hostname;
  const chat = webhook && { url: webhook, cluster, errorsOnly: flags['errors-only'] };
  const say = (text: string): void => console.log(`${isoTime(Date.now())} ${printable(text)}`);
  await runWatcher({ connection, folder: flags.data, keep, listening, chat, say }, stopSignal());
  return 0;
}

export const command: CliCommand = { help, run };
