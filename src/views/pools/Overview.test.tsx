import { screen, within } from '@testing-library/react';
import userEvent from '@testing-library/user-event';
import { NOW, node, pool, snapshotOf } from '../../model/testing/objects';
import { scenarioNamed } from '../../scenarios/library';
import { ClusterPage } from '../shell/ClusterPage';
import { renderView, viewOf } from '../testing/render-view';
import { Overview } from './Overview';
import { PoolDetails } from './PoolDetails';
import { WithClusterView } from '../../live/WithClusterView';

jest.mock('../../live/WithClusterView');
// Its answer would come after these tests have ended.
jest.mock('../../live/useWatcher', () => ({ useWatcherTimes: () => [] }));

const view = (objects, overrides = {}) =>
  viewOf({ snapshot: snapshotOf(objects), now: NOW, world: { buildApi: 'v1' } }, overrides);
const selected = (test) => document.querySelector(`[data-test="${test}"]`);
const rolling = (Node) => ({
  MachineConfigPool: [
    pool('master', 'rendered-new', 'rendered-new', [3, 3]),
    pool('worker', 'rendered-new', 'rendered-old', [1, 3]),
  ],
  Node,
});

test('an unfinished pool gets a bar, and a finished one a place in the quiet line', () => {
  renderView(<Overview view={view(rolling(undefined))} />);
  expect(screen.getAllByRole('progressbar').map((bar) => bar.getAttribute('aria-valuetext'))).toEqual([
    '1 of 3 updated',
  ]);
  expect(selected('finished-pools')).toContainElement(selected('pool-master'));
  expect(selected('pool-master')).toHaveAttribute('data-updated', '3');
});

describe('each thing is said once', () => {
  const { steps } = scenarioNamed('update-with-build');
  const viewAt = (step) => viewOf({ ...step, world: { buildApi: 'v1' } });
  const building = viewAt(steps.find(({ label }) => label.includes('runs the Containerfile')));
  const timesSaid = (text) => document.body.textContent.split(text).length - 1;

  test('the operators’ progress stands in their row alone', () => {
    const before = steps.map(viewAt).find(({ assessment }) => assessment.operators);
    renderView(<Overview view={before} />);
    expect(selected('pool-worker')).toHaveTextContent(/^workerWaiting 0 of 6 updated(Image build|$)/);
    expect(timesSaid('waits for')).toBe(1);
  });

  test('a rolling pool names neither the release nor what its count says', () => {
    renderView(<Overview view={building} />);
    expect(selected('pool-master')).toHaveTextContent(
      /^masterUpdating 1 of 3 updatedDraining: 1Next: master-2$/,
    );
  });

  test('a pool that is more than one update behind names its release', () => {
    const behind = view(rolling(undefined));
    const { cluster } = behind.assessment;
    const version = { ...cluster.version, previous: '4.19.9' };
    renderView(
      <Overview
        view={{ ...behind, assessment: { ...behind.assessment, cluster: { ...cluster, version } } }}
      />,
    );
    expect(selected('pool-worker')).toHaveTextContent('Release 4.20.1 → 4.20.2');
  });

  test('a build takes one line, with no hash until it is opened', async () => {
    renderView(<Overview view={building} />);
    const worker = selected('pool-worker');
    expect(worker).toHaveTextContent(/^workerBuilding 0 of 6 updatedImage build: User steps, .* Details$/);
    expect(worker).not.toHaveTextContent(/[0-9a-f]{8}/);
    await userEvent.click(within(worker).getByRole('button', { name: 'Details' }));
    expect(worker).toHaveTextContent(/rendered-worker-[0-9a-f]{32}.*Nodes on it0 of 6/);
  });

  test('missing data takes one line, below the errors', async () => {
    const failing = view(
      rolling([
        node('worker-0', 'rendered-old', { state: 'Degraded', reason: 'content mismatch for file "/etc/x"' }),
      ]),
    );
    const sources = { ...failing.sources, MachineConfig: { status: 'failed', message: 'Bad Gateway' } };
    renderView(<Overview view={{ ...failing, sources }} />);
    const missing = selected('missing-data');
    expect(missing).toHaveTextContent(/^MachineConfigs could not be read. Details$/);
    expect(selected('finding-config-drift').compareDocumentPosition(missing)).toBe(
      Node.DOCUMENT_POSITION_FOLLOWING,
    );
    await userEvent.click(within(missing).getByRole('button', { name: 'Details' }));
    expect(missing).toHaveTextContent('The server said: Bad Gateway');
  });
});

test('a pool whose nodes have the target, with work left over, is not called updated', () => {
  const base = view(rolling([]));
  const unrendered = [{ name: '99-new', change: 'added' }];
  const pools = base.assessment.pools.map((each) => ({ ...each, unrendered }));
  renderView(<Overview view={{ ...base, assessment: { ...base.assessment, pools } }} />);
  expect(selected('pool-master')).toHaveTextContent(/^masterNot done/);
  expect(selected('pool-master')).toHaveAttribute('data-work-left');
  expect(selected('pool-worker')).toHaveTextContent(/^workerUpdating/);
});

test('a pool whose progress is not known shows no number, and the page says what is missing', () => {
  const unknown = view({
    MachineConfig: undefined,
    MachineConfigPool: [pool('worker', 'rendered-old', 'rendered-old', [3, 3])],
  });
  renderView(
    <Overview
      view={{ ...unknown, sources: { ...unknown.sources, MachineConfig: { status: 'forbidden' } } }}
    />,
  );
  expect(screen.getByRole('progressbar')).not.toHaveAttribute('aria-valuenow');
  expect(selected('pool-worker')).not.toHaveTextContent(/\d of 3/);
  expect(selected('missing-data')).toHaveTextContent('You may not read MachineConfigs.');
});

test('markup in a reason stays text, and a command is copied as it stands', async () => {
  const user = userEvent.setup();
  const reason = 'content mismatch for file "/etc/<img src=x>$(id) $t(Pools)"';
  renderView(
    <Overview view={view(rolling([node('worker-0', 'rendered-old', { state: 'Degraded', reason })]))} />,
  );
  const finding = within(selected('finding-config-drift'));
  await user.click(finding.getByText('What to do'));
  await user.click((await finding.findAllByRole('button', { name: 'Copy the command' }))[0]);
  expect(await navigator.clipboard.readText()).toBe(
    "oc debug node/worker-0 -- chroot /host stat -- '/etc/<img src=x>$(id) $t(Pools)'",
  );
  await user.click(finding.getByText('Evidence'));
  expect(await finding.findByText(reason)).toBeVisible();
  expect(document.querySelector('img')).toBeNull();
  expect(finding.getByRole('link', { name: 'About config-drift' })).toHaveAttribute(
    'href',
    '/api/plugins/pool-progress/findings.html#config-drift',
  );
});

describe('the pool page', () => {
  const names = () =>
    [...document.querySelectorAll('[data-phase]')].map((row) => row.getAttribute('data-test'));

  test('lists problems first, one page at a time, beside a map of all nodes', async () => {
    const nodes = Array.from({ length: 120 }, (_, index) => node(`worker-${index}`, 'rendered-new'));
    nodes[110] = node('worker-110', 'rendered-old', { state: 'Degraded' });
    nodes[115] = node('worker-115', 'rendered-new', { downFor: 1 });
    renderView(<PoolDetails name="worker" view={view(rolling(nodes))} />);
    expect(names().slice(0, 2)).toEqual(['node-worker-110', 'node-worker-115']);
    expect(names()).toHaveLength(25);
    expect(selected('heat-map').querySelectorAll('[data-node]')).toHaveLength(120);
    await userEvent.click(screen.getByLabelText('Next page'));
    expect(screen.getByText('26–50 of 120')).toBeVisible();
    expect(names()).not.toContain('node-worker-110');
    for (let page = 3; page <= 5; page++) await userEvent.keyboard('{Enter}');
    expect(screen.getByText('101–120 of 120')).toBeVisible();
    expect(screen.getByLabelText('Next page')).not.toBeDisabled();
    await userEvent.click(document.querySelector('[data-node="worker-117"]'));
    expect(names()).toEqual(['node-worker-117']);
  });

  test.each([
    [2, 'maxUnavailable is 2'],
    ['70%', 'maxUnavailable is 70%, which is 2 nodes'],
  ])('shows the release, and maxUnavailable %s beside its button', (maxUnavailable, text) => {
    const objects = rolling([]);
    objects.MachineConfigPool[1].spec.maxUnavailable = maxUnavailable;
    renderView(<PoolDetails name="worker" view={view(objects)} />);
    expect(selected('max-unavailable').textContent).toBe(text);
    expect(selected('pool-worker')).toHaveTextContent('Release 4.20.1 → 4.20.2');
  });

  test('says once that a pool is finished', () => {
    renderView(<PoolDetails name="master" view={view(rolling([]))} />);
    expect(selected('pool-master')).toHaveTextContent(/^Updated 3 of 3 updatedEvery node runs 4.20.2.$/);
  });

  test('names the MachineConfigs that the target adds and drops, and not 4.17’s build pod', () => {
    const worker = pool('worker', 'rendered-new', 'rendered-old', [0, 0]);
    const sources = (...configs) => configs.map((name) => ({ kind: 'MachineConfig', name }));
    worker.spec.configuration.source = [...sources('00-worker', '99-new'), { kind: 'Pod', name: 'build-x' }];
    worker.status.configuration.source = sources('00-worker', '99-old');
    renderView(<PoolDetails name="worker" view={view({ MachineConfigPool: [worker], Node: [] })} />);
    expect(selected('configs-added')).toHaveTextContent(/^Adds: 99-new$/);
    expect(selected('configs-dropped')).toHaveTextContent(/^Drops: 99-old$/);
  });
});

test.each([
  [{ status: 'loading' }, 'Loading MachineConfigPools'],
  [{ status: 'forbidden' }, 'You may not read MachineConfigPools'],
  [{ status: 'absent' }, 'hosted control plane'],
  [{ status: 'failed', message: 'Bad Gateway' }, 'Bad Gateway'],
  [{ status: 'ready', view: view({ MachineConfigPool: [] }) }, 'No MachineConfigPools'],
  [
    {
      status: 'ready',
      view: view(rolling([]), { stale: { heardAt: Date.now() - 200 * 60_000, reason: 'down' } }),
    },
    /Stale: .* 3 h \d+ min ago.*1 of 3 updated/,
  ],
])('the page says what is going on (%#)', (state, text) => {
  WithClusterView.mockImplementation(({ children }) => children(state));
  const { container } = renderView(
    <ClusterPage title="Pools">{(ready) => <Overview view={ready} />}</ClusterPage>,
  );
  expect(container).toHaveTextContent(text);
});
