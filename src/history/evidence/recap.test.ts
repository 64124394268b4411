import { isoTime, MINUTE, SECOND } from '../../model/text/time';
import { english } from '../../model/text/translate';
import { scenarioNamed } from '../../scenarios/library';
import { installing } from '../../scenarios/simulator/containerfile';
import { Simulator } from '../../scenarios/simulator/simulator';
import { finish } from '../finish';
import { readRecap } from '../recap';
import { recordingOf, type TimedSnapshot } from '../recording/testing/record';
import { toDossier } from './dossier';
import { hostMaskOf } from './hosts';
import { toHtml } from './html';
import { toMarkdown } from './markdown';

function subjectOf(moments: readonly TimedSnapshot[]) {
  const recording = recordingOf(moments);
  const last = recording.frames.length - 1;
  const { assessment } = recording.replay(last, english);
  return {
    assessment,
    timeline: recording.timeline,
    recap: finish(readRecap(recording.bytes, recording.timeline, english)),
  };
}
const dossierOf = (moments: readonly TimedSnapshot[]) => toDossier(subjectOf(moments), null, english);
const factNames = ({ facts }) => facts.map(([name]) => name);

describe('a night in which a drain was blocked and cleared', () => {
  const { steps } = scenarioNamed('drain-blocked');
  const subject = subjectOf(steps);
  const [incident] = subject.recap.incidents.filter(({ finding }) => finding.id === 'drain-blocked');
  const cleared = steps.findIndex(({ at }) => at === incident!.to);

  test('is one incident, with its start, end and cause', () => {
    const dossier = toDossier(subject, null, english);
    const { assessment } = subjectOf(steps.slice(0, cleared));
    const { since, summary } = assessment.findings.find(({ id }) => id === 'drain-blocked')!;
    expect(dossier.findings).toEqual([]);
    expect(dossier.incidents.rows).toEqual([
      ['drain-blocked (error)', since, isoTime(steps[cleared]!.at), summary],
    ]);
    for (const render of [toMarkdown, toHtml]) {
      expect(render(dossier, english)).toContain(since);
      expect(render(dossier, english)).toContain('drain-blocked (error)');
      expect(render(dossier, english)).not.toContain('None.');
    }
  });

  test('names no node when hosts are replaced', () => {
    const { incidents } = toDossier(subject, hostMaskOf(subject.timeline), english);
    expect(incidents.rows[0]![3]).toMatch(/node-\d{4}/);
    expect(incidents.rows.join()).not.toMatch(/worker-\d\b/);
  });

  test('does not claim to know an end that fell in a gap', () => {
    const moments = [...steps.slice(0, cleared), { ...steps.at(-1)!, gap: true }];
    expect(dossierOf(moments).incidents.rows[0]![2]).toBe(`before ${isoTime(steps.at(-1)!.at)}`);
  });

  test('has its exact end among more instants than are sampled', () => {
    const blocked = steps[cleared - 1]!;
    const idle = (step: TimedSnapshot, count: number) =>
      Array.from({ length: count }, (_, index) => ({ ...step, at: blocked.at + (index + 1) * SECOND }));
    const moments = [blocked, ...idle(blocked, 307), ...idle(steps.at(-1)!, 450).slice(307)];
    expect(subjectOf(moments).recap.incidents[0]!.to).toBe(blocked.at + 308 * SECOND);
  });
});

test('a warning of two quiet minutes is listed, however many instants the busy time around it has', () => {
  const { at, snapshot } = scenarioNamed('no-op-update').steps[0]!;
  const [node] = snapshot.objects.Node!;
  const stray = { ...node!, metadata: { ...node!.metadata, name: 'stray', labels: {} } };
  const withStray = { objects: { ...snapshot.objects, Node: [...snapshot.objects.Node!, stray] } };
  const busy = (from: number, length: number) =>
    Array.from({ length }, (_, index) => ({ at: from + index * 50, snapshot }));
  const quiet = [1, 2, 3].map((minute) => ({ at: at + minute * MINUTE, snapshot: withStray }));
  const { incidents } = subjectOf([...busy(at, 202), ...quiet, ...busy(at + 4 * MINUTE, 800)]).recap;
  expect(incidents.map(({ finding, to }) => [finding.id, to])).toEqual([
    ['node-in-no-pool', at + 4 * MINUTE],
  ]);
});

describe('a config rollout', () => {
  test('says what changed, and nothing of the release or its checks', () => {
    const dossier = dossierOf(Simulator.install().addMachineConfig('worker').run().steps);
    expect(dossier.changes.rows).toEqual([
      ['worker', expect.stringMatching(/^Adds 99-\S+ From rendered-worker-/)],
    ]);
    expect(factNames(dossier).join()).not.toMatch(/Update|Install|Previous/);
    expect(dossier.results.checks.map(({ id }) => id)).toEqual([
      'max-unavailable',
      'paused-pool',
      'layered-image',
      'counts-agree',
    ]);
    expect(toMarkdown(dossier, english)).toContain('## What changed');
    expect(toHtml(dossier, english)).toContain('<h2>What changed');
  });

  test('of an image alone names its build', () => {
    const sim = Simulator.install({ pools: { worker: { nodes: 2, containerfile: installing('tcpdump') } } });
    const { changes } = dossierOf(sim.editContainerfile('worker', installing('strace')).run().steps);
    expect(changes.rows).toEqual([['worker', expect.stringMatching(/^A new image, from build worker-/)]]);
  });
});

test('an update keeps its times and its release checks, and an install is not called one', () => {
  const { steps } = scenarioNamed('no-op-update');
  const update = dossierOf(steps);
  expect(factNames(update)).toEqual(expect.arrayContaining(['Update started', 'Update completed']));
  expect(update.results.checks).toHaveLength(6);
  expect(update.changes.rows).toEqual([]);

  const { at, snapshot } = steps[0]!;
  const [version] = snapshot.objects.ClusterVersion!;
  const installed = {
    ...version!,
    status: { ...version!.status, history: version!.status!.history!.slice(0, 1) },
  };
  const objects = { ...snapshot.objects, ClusterVersion: [installed] };
  const names = factNames(dossierOf([{ at: at + MINUTE, snapshot: { objects } }]));
  expect(names).toContain('Installed');
  expect(names).not.toContain('Update started');
});
