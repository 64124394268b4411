/** Made-up credentials, typed in many ways, followed from the cluster to all that is stored or sent. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { Outbox } from '../chat/outbox';
import { post } from '../chat/post';
import { record } from '../history/recording/testing/record';
import { CONTROLLER_LOG_KEY, daemonLogKey } from '../model/node-log/sources';
import { MINUTE } from '../model/text/time';
import { scenarioNamed } from '../scenarios/library';
import { changesBetween } from '../watch/events';
import { command } from './report';

jest.mock('../chat/post', () => ({ post: jest.fn() }));

/** Each stands in turn for `§`. The second looks like any word. */
const SECRETS = ['Zq7hunter', 'swordfish'];

const failing = (step: string, ...output: string[]) =>
  [
    `[3/3] STEP 2/2: ${step}`,
    ...output,
    `Error: building at STEP "${step}": while running runtime: exit status 1`,
  ].join('\n');

/** The user's part of a Containerfile, and what its build prints. */
type Build = [containerfile: string, log: string];
const oneStep = (step: string, ...output: string[]): Build => [step, failing(step, ...output)];
const afterStep = (first: string, step: string, ...output: string[]): Build => [
  `${first}\n${step}`,
  `[3/3] STEP 1/2: ${first}\n${failing(step, ...output)}`,
];

const BUILDS: Build[] = [
  oneStep('RUN curl -fsSLu me:§ https://files.test/a', 'curl: (22) The requested URL returned error: 401'),
  oneStep("RUN skopeo login -u '123|name:§' registry.test"),
  oneStep('RUN curl -H "JOB-TOKEN: §" https://files.test/a', 'curl: (6) Could not resolve host: files.test'),
  oneStep('RUN SSHPASS=§ sshpass -e scp a b'),
  oneStep('RUN login "${WORD:-§}"', 'login: § was refused'),
  oneStep('RUN echo psk=§ >> /etc/wifi'),
  oneStep('RUN keytool -list -storepass §', 'keytool error: "§" is wrong'),
  oneStep('RUN curl https://hooks.test/services/T0/§', 'curl: (22) https://hooks.test/services/T0/§: 404'),
  oneStep('RUN mysql -p§', 'mysql: unknown option -p§'),
  oneStep('RUN mysql -p§', 'mysql: access denied with §'),
  oneStep('RUN tool -z §', 'tool: cannot use §.'),
  oneStep('RUN tool --unlock §', 'usage: tool [-h]', 'tool: error: unrecognized arguments: --unlock §'),
  oneStep('RUN ["tool", "-z", "§"]', "Command '['tool', '-z', '§']' returned non-zero exit status 1."),
  oneStep('RUN echo root:§ | chpasswd', 'chpasswd: line 1: cannot set root:§'),
  oneStep('RUN tool -z a; §', '/bin/sh: line 1: §: command not found'),
  oneStep('RUN tool -z § (', "/bin/sh: -c: line 1: `tool -z § ('"),
  oneStep(
    'RUN dnf install -y https://me:§@files.test/a.rpm',
    'Status code: 404 for https://me:§@files.test/a.rpm',
  ),
  oneStep(
    'RUN dnf install -y https://files.test/§/a.rpm',
    'No match for argument: https://files.test/§/a.rpm',
    'Error: Unable to find a match: https://files.test/§/a.rpm',
  ),
  oneStep(
    'RUN dnf install -y https://files.test/§/a.rpm',
    '[MIRROR] a.rpm: Status code: 404 for https://files.test/§/a.rpm (IP: 192.0.2.1)',
    'Status code: 404 for https://files.test/§/a.rpm (IP: 192.0.2.1)',
  ),
  oneStep(
    'RUN dnf --repofrompath=a,https://files.test/§/el9 install a',
    "Errors during downloading metadata for repository 'a':",
    '  - Curl error (6): Could not resolve host for https://files.test/§/el9/repodata/repomd.xml [Could not resolve host: files.test]',
    "Error: Failed to download metadata for repo 'a': Cannot download repomd.xml",
  ),
  oneStep('RUN git clone https://§@git.test/a', "fatal: could not read Password for 'https://§@git.test'"),
  oneStep('RUN wget https://files.test/a?sig=§', 'https://files.test/a?sig=§:', 'ERROR 403: Forbidden.'),
  oneStep('RUN subscription-manager register --org 1 --activationkey §', "Activation key '§' not found"),
  oneStep('RUN tool -z "one § two"', 'tool: one § two: refused'),
  oneStep('RUN tool -z § || true; false'),
  oneStep('RUN --mount=type=secret,id=§ tool'),
  oneStep('run tool -z §'),
  oneStep('ADD https://files.test/§/a /a'),
  [
    'ADD https://files.test/§/a /a',
    '[3/3] STEP 2/2: ADD https://files.test/§/a /a\nError: building at STEP "ADD https://files.test/§/a /a": reading "https://files.test/§/a": invalid response status 404',
  ],
  oneStep('LABEL machineconfig=§'),
  oneStep('ONBUILD RUN tool -z §'),
  oneStep('HEALTHCHECK CMD tool -z §'),
  ['# Log in with §\nRUN false', failing('RUN false')],
  ['RUN tool \\\n  -z § \\\n  && true', failing('RUN tool   -z §   && true')],
  ['RUN tool \\\n  # §\n  -z', failing('RUN tool   -z')],
  ['RUN tool \\\r\n  -z §\r', failing('RUN tool   -z §').replaceAll('\n', '\r\n')],
  [
    'RUN tool -z\n§ && true',
    '[3/3] STEP 2/2: § \nError: building at STEP "§ ": Build error: Unknown instruction: "§"',
  ],
  ['RUN <<EOF\ntool -z §\nEOF', failing('RUN <<EOF (tool -z §...)')],
  ['RUN <<EOF\nset -v\ntool -z §\nEOF', failing('RUN <<EOF (set -v...)', 'tool -z §')],
  ['RUN <<EOF\nset -e\ntool -z §\nEOF', failing('RUN <<EOF (set -e...)', 'tool: bad §')],
  ['RUN cat <<-"A" <<B\n\tone\n\tA\nRUN §\nB', failing('RUN cat <<-"A" <<B (one...) (RUN §...)')],
  ['COPY <<EOF /a\nword: §\nEOF\nRUN tool /a', failing('RUN tool /a', 'tool: /a:1: cannot parse "word: §"')],
  ['RUN python3 <<EOF\nlogin("§")\nEOF', failing('RUN python3 <<EOF', '    login("§")', 'NameError: login')],
  ['RUN tool -z § # [withheld:0000]', failing('RUN tool -z § # [withheld:0000]')],
  afterStep('ARG WORD=§', 'RUN tool $WORD', 'tool: bad §'),
  afterStep('ARG WORD="a §"', 'RUN tool $WORD', 'tool: bad §'),
  afterStep('ENV WORD §', 'RUN tool $WORD', 'tool: bad §'),
  afterStep('ENV A=1 WORD=§', 'RUN env; false', 'WORD=§'),
  afterStep('ENV WORD=§', 'RUN set -x; tool $WORD', '+ tool §'),
  oneStep('RUN ./setup', '+ tool -z §'),
  oneStep('RUN ./setup', '+++ tool -z §', 'tool: bad §'),
  oneStep('RUN ./setup', "+ echo 'one", '§', "two'"),
  oneStep('RUN ./setup', `+ echo "it's"`, "+ echo 'one", '§', "two'"),
  oneStep('RUN ./setup', "+ tool $'one\\n§'"),
  oneStep('RUN ./setup', '+(./setup:4): main(): tool -z §'),
  oneStep('RUN ./setup', '+./setup:4> tool -z §'),
  oneStep('RUN ./setup', 'Logging in...+ tool -z §'),
  oneStep('RUN ./setup', '\x1b[1m+ tool -z §\x1b[0m'),
  oneStep('RUN ./setup', '2026-03-10T09:17:00.000000000Z + tool -z §'),
  oneStep('RUN ./setup', 'time="2026-03-10T09:17:00Z" level=debug msg="Running [tool -z §]"'),
  ['RUN false', `+ buildah bud --build-arg HTTP_PROXY=§\n${failing('RUN false')}`],
  ['RUN edited', 'Error: building at STEP "RUN tool -z §": exit status 1'],
  ['RUN edited', 'level=error msg="building at STEP \\"RUN tool -z \\\\\\"§\\\\\\"\\": exit status 1"'],
  ['RUN edited', 'Error: building at STEP "RUN tool \\"a\\": -z §'],
];

const KERNEL_MESSAGES = [
  'error running rpm-ostree kargs --append=vendor.z=§: exit status 1',
  "error running rpm-ostree kargs --delete=z=§: error: No karg 'z=§' found\n: exit status 1",
  'error running rpm-ostree kargs --delete-if-present=z=§ --append=nosmt: exit status 1',
  'error running rpm-ostree kargs --append=z="one § two": exit status 1',
  'error running rpm-ostree kargs --append="z=one §": exit status 1',
  'error running rpm-ostree kargs --append=netroot=iscsi:me:§@192.0.2.1::::iqn.a: exit status 1',
  'error running rpm-ostree kargs --append=systemd.setenv=Z=§: exit status 1',
  'error running rpm-ostree kargs --append=z=a,§: exit status 1',
  'error running rpm-ostree kargs --append=a/b:c=§: exit status 1',
  "error running rpm-ostree kargs --delete=z=§: error: No argument 'z' with value '§' found: exit status 1",
  'unexpected on-disk state validating against rendered-worker-1: missing expected kernel arguments: [z=§]',
  'Node a is reporting: "missing expected kernel arguments: [nosmt z=\\"one §\\"]"',
  'Running rpm-ostree [kargs --append=z=§]',
  'Booted command line: BOOT_IMAGE=(hd0,gpt3)/vmlinuz rw z=§',
  'Current ostree kargs: rw z=§',
];

const { at, snapshot: failed } = scenarioNamed('entitlement-missing').steps.findLast((step) =>
  step.snapshot.objects.MachineOSBuild.some(({ status }) => status?.buildEnd),
);

const condition = (type: string, message: string) => ({
  type,
  status: 'True',
  reason: 'Failed',
  message,
  lastTransitionTime: new Date(at).toISOString(),
});

function withBuild([containerfile, log]: Build, { hasLogs }: { hasLogs: boolean }) {
  const { objects, logs } = structuredClone(failed);
  objects.MachineOSConfig[0].spec.containerFile[0].content = `FROM configs AS final\n${containerfile}\n`;
  objects.Pod = objects.Pod.slice(-1);
  objects.MachineConfigNode = [];
  for (const { status } of objects.Pod) status.initContainerStatuses[0].state.terminated.message = log;
  return { objects, logs: hasLogs ? Object.fromEntries(Object.keys(logs).map((key) => [key, log])) : {} };
}

function withNodeMessage(message: string) {
  const { objects } = structuredClone(failed);
  const node = objects.Node.at(-1).metadata;
  Object.assign(node.annotations, {
    'machineconfiguration.openshift.io/state': 'Degraded',
    'machineconfiguration.openshift.io/reason': message,
  });
  objects.MachineConfigNode.at(-1).status.conditions.push(condition('NodeDegraded', message));
  objects.MachineConfigPool.at(-1).status.conditions = [condition('NodeDegraded', message)];
  for (const { status } of objects.ClusterOperator) status.conditions = [condition('Degraded', message)];
  objects.ClusterVersion[0].status.conditions = [condition('Failing', message)];
  objects.Event.push({
    metadata: { name: 'event', namespace: 'default', uid: 'event' },
    involvedObject: { kind: 'Node', name: node.name },
    type: 'Warning',
    reason: 'OSUpdateStarted',
    message,
    lastTimestamp: new Date(at).toISOString(),
  });
  const line = `E0310 09:18:00.000000 1 writer.go:226] Marking Degraded due to: ${message}\n`;
  return { objects, logs: { [daemonLogKey(node.name)]: line, [CONTROLLER_LOG_KEY]: line } };
}

const folder = mkdtempSync(join(tmpdir(), 'credentials-'));
afterAll(() => rmSync(folder, { recursive: true }));
beforeAll(() => {
  jest.spyOn(console, 'log').mockImplementation();
  jest.spyOn(console, 'error').mockImplementation();
});

/** Each line that holds the secret, with the output that it is in. */
async function leaksOf(secret: string, form: object): Promise<string[]> {
  const snapshot = JSON.parse(JSON.stringify(form).replaceAll('§', secret));
  const moments = [{ at: at + 30 * MINUTE, snapshot }];
  const whole = record(moments, { includeCommands: true });
  // It is there on request, unless its form is one that is masked on entry.
  expect(new RegExp(`${secret}|\\*{3}`).test(gunzipSync(whole.bytes).toString())).toBe(true);
  const recording = join(folder, 'whole.jsonl.gz');
  writeFileSync(recording, whole.bytes);
  const formats = ['markdown', 'html', 'junit', 'csv'];
  await command.run([recording, ...formats.flatMap((format) => [`--${format}`, join(folder, format)])]);
  const posts: string[] = [];
  post.mockImplementation(async (_, body) => void posts.push(JSON.stringify(body)));
  const outbox = new Outbox({ url: new URL('https://chat.test'), cluster: 'a' }, console.error);
  for (const event of changesBetween(undefined, whole.assessments.at(-1))) outbox.add(event);
  await outbox.close(60_000);
  expect(posts).not.toEqual([]);
  const outputs = [
    ['recording', gunzipSync(record(moments).bytes).toString()],
    ['webhook', posts.join('\n')],
    ...formats.map((format) => [format, readFileSync(join(folder, format), 'utf8')]),
  ];
  return outputs.flatMap(([name, text]) => {
    const index = text.toLowerCase().indexOf(secret.toLowerCase());
    return index < 0 ? [] : `${name}: ${text.slice(Math.max(0, index - 60), index + 30).replace(/\s/g, ' ')}`;
  });
}

test.each(BUILDS)('a secret in %j stays in the cluster (%#)', async (containerfile, log) => {
  const leaks = [];
  for (const [index, secret] of SECRETS.entries())
    leaks.push(...(await leaksOf(secret, withBuild([containerfile, log], { hasLogs: index !== 0 }))));
  expect(leaks).toEqual([]);
});

test.each(KERNEL_MESSAGES)('the value in %j stays in the cluster', async (message) => {
  expect(await leaksOf('swordfish', withNodeMessage(message))).toEqual([]);
});
