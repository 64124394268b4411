import { assess } from '../model/assess';
import type { Assessment } from '../model/assessment';
import { toCluster } from '../model/cluster/to-cluster';
import { passesCheck } from '../model/finished';
import { toReport } from '../model/to-report';
import { UserError } from '../model/user-error';
import { type CliCommand, parseCommandLine } from './command';
import { parseNow } from './now-option';
import { readFiles } from './read-files';
import { reportText } from './report-text';

export const command: CliCommand = {
  help: 'pool-progress report [PATH…] [--json] [--now TIME] [--check]',
  async run(args) {
    const { values, positionals: paths } = parseCommandLine(args, {
      json: { type: 'boolean' },
      now: { type: 'string' },
      check: { type: 'boolean' },
    });
    const now = parseNow(values.now);
    const saved = await readFiles(paths);
    const assessment: Assessment = assess(toCluster(saved.snapshot), now ?? saved.now ?? Date.now());
    if (assessment.pools.length === 0)
      throw new UserError(`${paths.join(', ')}: no MachineConfigPools found.`);
    console.log(values.json ? JSON.stringify(toReport(assessment), null, 2) : reportText(assessment));
    return values.check && !passesCheck(assessment) ? 1 : 0;
  },
};
