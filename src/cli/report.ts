import { UserError } from '../model/user-error';
import type { CliCommand } from './command';

export const command: CliCommand = {
  help: 'pool-progress report',
  run: () => Promise.reject(new UserError('report is not built yet.')),
};
