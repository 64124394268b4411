import { judge as judgeBy } from '../model/verdict/judge';
import { UserError } from '../model/basics/user-error';
import { english } from '../model/text/translate';
import { toReport } from '../model/report/to-report';
import { choiceOf, withChoice } from './cluster-choice';
import { chooseClusters, CLUSTER_HELP, CLUSTER_OPTIONS } from './clusters/options';
import { type CliCommand, parseCommandLine } from './command';
import { asksForExports, checkExports, EXPORT_HELP, EXPORT_OPTIONS, writeExports } from './exports';
import { parseNow } from './time-options';
import { answerFromCluster, answerFromFiles, checkSourceOptions, requirePools } from './report-sources';
import { reportText } from './report-text';
import type { Judge } from '../watch/until-done';
import { parseRelease, parseWait, WAIT_HELP, WAIT_OPTIONS } from './wait-options';

export const command: CliCommand = {
  help: `pool-progress report [PATH…] [--json] [--now TIME] [--check] [--wait DURATION] [--junit FILE]
  Prints each pool's progress and the findings: from saved files, a recording or "-" for
  standard input, or with no path from the kubeconfig's cluster.
  --json            Print the report as JSON
  --now TIME        Judge saved files, or read a recording, at this time
  --check           Exit 1 unless the verdict is done
  --pool NAME       Judge only this pool. Repeat it for several
  --to VERSION      Be done only on this release
${WAIT_HELP}
${EXPORT_HELP}
${CLUSTER_HELP}`,

  async run(args) {
    const { values: flags, positionals: paths } = parseCommandLine(args, {
      json: { type: 'boolean' },
      now: { type: 'string' },
      check: { type: 'boolean' },
      pool: { type: 'string', multiple: true },
      to: { type: 'string' },
      ...WAIT_OPTIONS,
      ...EXPORT_OPTIONS,
      ...CLUSTER_OPTIONS,
    });
    const values = chooseClusters(flags);
    const now = parseNow(values.now);
    checkSourceOptions(paths, values);
    checkExports(values, paths);
    const [wait, release] = [parseWait(values), parseRelease(values.to)];
    const question = { pools: values.pool, release, needsVersion: wait !== null };
    if (values.several) {
      if (asksForExports(values))
        throw new UserError('--junit, --markdown, --html and --csv are for one cluster.');
      const { reportOnClusters } = await import('./clusters/report');
      const done = await reportOnClusters(
        values.several,
        (all) => judgeBy(all, question, english),
        wait,
        values,
      );
      return (values.check || wait) && !done ? 1 : 0;
    }

    const judge: Judge = (all) => withChoice(judgeBy(all, question, english), choiceOf(values));
    const read =
      paths.length > 0 ? await answerFromFiles(paths, now) : await answerFromCluster(values, wait, judge);
    requirePools(read, paths);
    const { whole, history, durations } = read;
    const judgeRead: Judge = (all) =>
      judgeBy(all, { ...question, brokenInput: paths.length > 0 && !whole }, english);
    const assessment = withChoice(judgeRead(read.assessment), choiceOf(values));
    // With --events, the last of them has carried the report.
    if (values.json && !values.events)
      console.log(JSON.stringify({ ...toReport(assessment), durations: durations?.() }, null, 2));
    else if (!values.events)
      console.log(
        reportText(assessment) + (history ? (await import('./durations-text')).durationsText(history) : ''),
      );
    await writeExports(values, read, judgeRead);
    return (values.check || wait) && !(whole && assessment.verdict === 'done') ? 1 : 0;
  },
};
